#include "common/corpus/row_reader.h"

#include <algorithm>

#include "common/base/words.h"

namespace emosweep {

RowReader::RowReader(UtteranceTable& table, const Header& header, Purpose purpose)
    : table_(table), header_(header), purpose_(purpose) {
  table.header = header.cells;
  table.benchmark = header.benchmark;
  table.turns_may_tie = header[Column::order].has_value();
}

void RowReader::read(int number, std::span<const std::string_view> cells) {
  if (std::ranges::all_of(cells, &std::string_view::empty)) {
    return;
  }
  cells_ = cells;
  check_for_damage(number);
  UtteranceRow row{number, without_point_zero(cell(Column::dialogue)),
                   without_point_zero(cell(Column::speaker)), std::string(cell(Column::text))};
  if (header_.benchmark == &benchmarks::emorynlp_csv) {
    read_scene(row);
  }
  read_split(row);
  read_turn(row);
  if (header_[Column::vector]) {
    auto vector = parse_vector(cell(Column::vector));
    if (!vector) {
      table_.refuse(number, "the vector must be 1 to {} numbers in square brackets, not {}",
                    max_vector_width, quote(cell(Column::vector)));
    }
    row.vector = std::move(*vector);
  }
  if (purpose_ == Purpose::labelling) {
    row.cells = {cells.begin(), cells.end()};
  } else if (!means_missing(cell(Column::label))) {
    row.label = without_point_zero(cell(Column::label));
  }
  table_.add(std::move(row));
}

std::string_view RowReader::cell(Column column) const {
  return header_[column] ? cells_[*header_[column]] : "";
}

void RowReader::check_for_damage(int number) {
  for (const Column column : {Column::dialogue, Column::speaker, Column::text, Column::label}) {
    if (is_spreadsheet_error(cell(column)) &&
        (column != Column::label || purpose_ == Purpose::training)) {
      table_.refuse(number, "the {} is {}, a spreadsheet's error; type it again, as text",
                    name_of(column), cell(column));
    }
  }
  if (const std::string_view id = cell(Column::dialogue);
      means_missing(id) || is_rounded_number(id)) {
    table_.refuse(number, "the dialogue is {}, which is {}", quote(id),
                  means_missing(id) ? "no id" : "a rounded number; save the ids as text");
  }
  if (cell(Column::text).empty() && !header_[Column::vector]) {
    without_text_.push_back(number);
  }
}

void RowReader::read_scene(UtteranceRow& row) const {
  for (const Column column : {Column::season, Column::episode, Column::dialogue}) {
    if (cell(column).empty()) {
      table_.refuse(row.number, "the {} is empty", name_of(column));
    }
  }
  row.dialogue = fmt::format("s{:0>2}_e{:0>2}_c{:0>2}", without_point_zero(cell(Column::season)),
                             without_point_zero(cell(Column::episode)), row.dialogue);
  if (row.speaker.starts_with('[')) {
    const auto name = first_name(row.speaker);
    if (!name) {
      table_.refuse(row.number, "the speaker, {}, is not a list of names", quote(row.speaker));
    }
    row.speaker = *name;
  }
}

void RowReader::read_split(UtteranceRow& row) const {
  const std::string_view name = cell(Column::split);
  row.split = split_called(name);
  if (!header_[Column::split] || row.split) {
    return;
  }
  if (purpose_ == Purpose::training) {
    table_.refuse(row.number, "the split cannot be {}; {}", quote(name),
                  suggest(name, {"train", "validation", "test"}));
  }
  // For labelling it may be called anything, and only keeps dialogues of one id apart.
  row.dialogue.insert(0, fmt::format("{}/", name));
}

void RowReader::read_turn(UtteranceRow& row) {
  if (!header_[Column::order]) {
    row.turn = parse_number<std::int64_t>(without_point_zero(cell(Column::turn)));
    return;
  }
  const auto moment = parse_moment(cell(Column::order));
  if (!moment || moment->kind != order_kind_.value_or(moment->kind)) {
    table_.refuse(row.number,
                  "cannot sort by {}; the column must hold only numbers, only dates such as "
                  "2024-03-09 14:05:00, or only times of day",
                  quote(cell(Column::order)));
  }
  order_kind_ = moment->kind;
  row.turn = moment->value;
}

void RowReader::finish() {
  if (!without_text_.empty()) {
    table_.warnings.push_back(fmt::format("{}: the text is empty, as it is in {} in all",
                                          table_.place(without_text_.front()),
                                          count_of(without_text_.size(), "row")));
  }
  std::vector<UtteranceRow>& rows = table_.rows;
  const auto is_numbered = [](const UtteranceRow& row) { return row.turn.has_value(); };
  // Ids such as "d3_u7" say nothing of the order, but a few among numbers are damage.
  const auto odd = std::ranges::find_if_not(rows, is_numbered);
  if (odd == rows.end()) {
    return;
  }
  if (std::ranges::count_if(rows, is_numbered) > std::ssize(rows) / 2) {
    table_.refuse(odd->number, "{} is not a whole number here, as it is in most rows",
                  quote(header_.cells[*header_[Column::turn]]));
  }
  std::ranges::for_each(rows, [](UtteranceRow& row) { row.turn.reset(); });
}

}  // namespace emosweep
