#include "common/corpus/header.h"

#include <algorithm>
#include <utility>

#include "common/base/words.h"
#include "common/corpus/csv.h"
#include "common/corpus/text.h"

namespace emosweep {
namespace {

// For each Column, the surest name first.
const std::array<std::vector<std::string_view>, names_of(Column{}).size()> synonyms{{
    {"dialogue_id", "dialog_id", "conversation_id", "conv_id", "dialogue", "dialog",
     "conversation"},
    {"speaker", "speaker_id", "speaker_name"},
    {"text", "utterance", "transcript", "sentence"},
    {"label", "emotion"},
    {"split"},
    {"turn", "turn_id", "utterance_id"},
}};

std::string plain_name(std::string_view cell) {
  std::string name = fold_case(cell);
  std::ranges::replace_if(name, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
  return name;
}

void locate_columns(Header& header) {
  std::vector<std::string> names;
  std::ranges::transform(header.cells, std::back_inserter(names), plain_name);
  for (std::size_t column = 0; column < synonyms.size(); ++column) {
    for (const std::string_view synonym : synonyms.at(column)) {
      if (const auto found = std::ranges::find(names, synonym); found != names.end()) {
        header.positions.at(column) = found - names.begin();
        break;
      }
    }
  }
}

int count_found(const Header& header, int required_columns) {
  return std::count_if(header.positions.begin(), header.positions.begin() + required_columns,
                       [](const auto& position) { return position.has_value(); });
}

void refuse_repeats(const Header& header, const std::string& file) {
  for (const auto& position : header.positions) {
    const std::string name = position ? plain_name(header.cells[*position]) : "";
    if (position && std::ranges::count(header.cells, name, plain_name) > 1) {
      throw InputError("{}:{}: two columns are called {}", file, header.line, quote(name));
    }
  }
}

std::vector<std::string> cells_of(std::string_view line, char delimiter) {
  try {
    return CsvReader(line, delimiter, "").next().value_or(CsvRow()).cells;
  } catch (const InputError&) {
    return {};  // A title, or the wrong delimiter.
  }
}

}  // namespace

Header find_header(std::string_view text, const std::string& file, Purpose purpose) {
  const int required_columns = purpose == Purpose::training ? 4 : 3;
  const auto count_required = [&](const Header& header) {
    return count_found(header, required_columns);
  };
  constexpr int lines_searched = 50;
  Header best;
  for (int number = 1; number <= lines_searched && !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    for (const char delimiter : {',', '\t', ';', '|'}) {
      Header header{number, delimiter, cells_of(line, delimiter), {}, text};
      locate_columns(header);
      if (count_required(header) == required_columns) {
        refuse_repeats(header, file);
        return header;
      }
      if (count_required(header) > count_required(best)) {
        best = std::move(header);
      }
    }
  }
  if (count_required(best) == 0) {
    throw InputError("{}: found no header with the columns dialogue, speaker{}", file,
                     purpose == Purpose::training ? ", text and label" : " and text");
  }
  const auto missing =
      std::ranges::find(best.positions, std::optional<std::size_t>()) - best.positions.begin();
  throw InputError("{}:{}: no column holds the {}; one must be called {}. The header is {}", file,
                   best.line, names_of(Column{}).at(missing),
                   fmt::join(synonyms.at(missing), " or "),
                   quote(fmt::to_string(fmt::join(best.cells, ", "))));
}

}  // namespace emosweep
