#include "common/corpus/header.h"

#include <algorithm>
#include <utility>

#include "common/base/words.h"
#include "common/formats/csv.h"
#include "common/formats/text.h"

namespace emosweep {
namespace {

// For each Column.
const std::array<std::vector<std::string>, names_of(Column{}).size()> synonyms{{
    {"dialogue_id", "dialog_id", "conversation_id", "conv_id", "dialogue", "dialog", "conversation",
     "scene_id"},
    {"speaker", "speaker_id", "speaker_name"},
    {"text", "utterance", "transcript", "sentence"},
    {"label", "emotion"},
    {"split"},
    {"turn", "turn_id", "utterance_id"},
    {"vector", "cls"},
    {},
    {"season"},
    {"episode"},
}};

// So that "Dialogue ID", "dialogueId" and "dialogue_id" are one name.
std::string plain_name(std::string_view cell) {
  std::string name = fold_case(tidy(cell));
  std::erase_if(name, [](char letter) { return letter == ' ' || letter == '-' || letter == '_'; });
  return name;
}

std::vector<std::string> cells_of(std::string_view line, char delimiter) {
  try {
    return CsvReader(line, delimiter, "").next().value_or(CsvRow()).cells;
  } catch (const InputError&) {
    return {};  // A title, or the wrong delimiter.
  }
}

}  // namespace

ColumnNames::ColumnNames(const ReadOptions& options, Purpose purpose) : purpose_(purpose) {
  const Column last_required = purpose == Purpose::training ? Column::label : Column::text;
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    columns_.at(index) = {synonyms.at(index), static_cast<Column>(index) <= last_required};
  }
  const auto give = [&](std::size_t index, const std::string& name) {
    columns_.at(index) = {{name}, /*is_required=*/true, /*is_given=*/true};
  };
  constexpr auto all = names_of(Column{});
  const std::vector<std::string> ours(all.begin(), all.begin() + static_cast<int>(Column::order));
  for (const std::string& mapping : options.columns) {
    const std::size_t equals = mapping.find('=');
    const std::string column = mapping.substr(0, equals);
    const auto found = std::ranges::find(ours, fold_case(trim(column)));
    if (equals == std::string::npos || found == ours.end()) {
      throw InputError("--column cannot be {}; it is OURS=YOURS, as in text=body, and for OURS {}",
                       quote(mapping), suggest(column, ours));
    }
    give(found - ours.begin(), mapping.substr(equals + 1));
  }
  if (options.order_by) {
    give(static_cast<int>(Column::order), *options.order_by);
    columns_.at(static_cast<int>(Column::turn)) = {};
  }
}

Header ColumnNames::locate(std::vector<std::string> cells) const {
  std::vector<std::string> names;
  std::ranges::transform(cells, std::back_inserter(names), plain_name);
  Header header{std::move(cells)};
  // A column that the user has given a meaning loses the one that its name would give it.
  for (const bool given : {true, false}) {
    for (std::size_t index = 0; index < columns_.size(); ++index) {
      for (const std::string& name : columns_.at(index).names) {
        const auto found = std::ranges::find(names, plain_name(name));
        const std::size_t position = found - names.begin();
        if (columns_.at(index).is_given == given && found != names.end() &&
            !header.positions.at(index) &&
            (given || !std::ranges::contains(header.positions, position))) {
          header.positions.at(index) = position;
        }
      }
    }
  }
  if (header[Column::dialogue] && header[Column::season] && header[Column::episode]) {
    if (names[*header[Column::dialogue]] == "sceneid") {
      header.benchmark = &benchmarks::emorynlp_csv;
    } else if (std::ranges::contains(names, "sentiment")) {
      header.benchmark = &benchmarks::meld;
    }
  }
  return header;
}

int ColumnNames::count_missing(const Header& header) const {
  int count = 0;
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    count += columns_.at(index).is_required && !header.positions.at(index) ? 1 : 0;
  }
  return count;
}

void ColumnNames::check(const Header& header, const std::string& place) const {
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    const auto& [names, is_required, is_given] = columns_.at(index);
    const std::string_view column = names_of(Column{}).at(index);
    if (const auto position = header.positions.at(index)) {
      const std::string& name = header.cells[*position];
      if (std::ranges::count(header.cells, plain_name(name), plain_name) > 1) {
        throw InputError("{}: two columns are called {}", place, quote(name));
      }
    } else if (is_given) {
      throw InputError("{}: no column is called {}; {}", place, quote(names.front()),
                       suggest(names.front(), header.cells));
    } else if (is_required) {
      throw InputError(
          "{0}: no column holds the {1}; call one {2}, or name it with --column {1}=NAME. The "
          "columns are {3}",
          place, column, fmt::join(names, " or "),
          quote(fmt::to_string(fmt::join(header.cells, ", "))));
    }
  }
}

HeaderLine find_header(const Source& source, const ColumnNames& names) {
  constexpr int lines_searched = 50;
  constexpr std::size_t longest_line = 1 << 20;
  HeaderLine best;
  std::string_view text = source.bytes;
  for (int number = 1; number <= lines_searched && !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    for (const char delimiter : {',', '\t', ';', '|'}) {
      Header header = names.locate(cells_of(line.substr(0, longest_line), delimiter));
      if (names.count_missing(header) < names.count_missing(best.header)) {
        best = {std::move(header), number, delimiter, text};
      }
    }
    if (names.count_missing(best.header) == 0) {
      break;
    }
  }
  if (best.number == 0) {
    throw InputError(
        "{}: found no header with the columns dialogue, speaker{}; --column text=NAME and the like "
        "take other names",
        source.name, names.purpose() == Purpose::training ? ", text and label" : " and text");
  }
  names.check(best.header, fmt::format("{}:{}", source.name, best.number));
  return best;
}

}  // namespace emosweep
