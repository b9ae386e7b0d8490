#include "common/corpus/rows.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "common/base/words.h"
#include "common/formats/limits.h"
#include "common/formats/text.h"

namespace emosweep {
namespace {

constexpr std::uint64_t max_cell_bytes = 1 << 20;
constexpr std::uint64_t max_text_bytes = 512 << 20;
constexpr std::uint64_t max_vector_bytes = std::uint64_t{4} << 30U;

}  // namespace

void UtteranceTable::add(UtteranceRow row) {
  for (const auto& [name, text] : {std::pair{"dialogue", &row.dialogue},
                                   {"speaker", &row.speaker},
                                   {"text", &row.text},
                                   {"label", &row.label}}) {
    if (text->size() > max_cell_bytes || !is_utf8(*text)) {
      refuse(row.number, "the {} must be UTF-8 text of at most 1 MiB", name);
    }
    *text = tidy(*text);
    text_bytes_ += text->size();
  }
  if (row.dialogue.empty() || row.speaker.empty()) {
    refuse(row.number, "the {} is empty", row.dialogue.empty() ? "dialogue" : "speaker");
  }
  check_vector(row);
  if (rows.size() == max_rows || text_bytes_ > max_text_bytes ||
      rows.size() * row.vector.size() * sizeof(float) > max_vector_bytes) {
    refuse(row.number, "a file has at most {} utterances, {} MiB of text and {} GiB of vectors",
           max_rows, max_text_bytes >> 20U, max_vector_bytes >> 30U);
  }
  rows.push_back(std::move(row));
}

void UtteranceTable::check_vector(const UtteranceRow& row) const {
  if (!rows.empty() && row.vector.size() != rows.front().vector.size()) {
    refuse(row.number, "the vector has {}, but the first has {}",
           count_of(row.vector.size(), "number"), rows.front().vector.size());
  }
  if (!std::ranges::all_of(row.vector, [](float number) { return std::isfinite(number); })) {
    refuse(row.number, "the vector holds a number that is not finite, in dialogue {}",
           quote(row.dialogue));
  }
}

std::string UtteranceTable::place(int number) const {
  return fmt::format("{}{}{}", file_, numbering_ == Numbering::lines ? ":" : ", row ", number);
}

std::optional<Split> split_called(std::string_view word) {
  static const std::map<std::string, Split> splits{
      {"train", Split::train},    {"training", Split::train},   {"trn", Split::train},
      {"val", Split::validation}, {"valid", Split::validation}, {"validation", Split::validation},
      {"dev", Split::validation}, {"test", Split::test},        {"testing", Split::test},
      {"tst", Split::test}};
  const auto found = splits.find(fold_case(word));
  return found == splits.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace emosweep
