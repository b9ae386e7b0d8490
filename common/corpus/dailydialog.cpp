#include "common/base/words.h"
#include "common/corpus/readers.h"
#include "common/formats/text.h"

namespace emosweep {
namespace {

constexpr std::string_view end_of_turn = "__eou__";
constexpr std::array label_names{"neutral",   "anger",   "disgust", "fear",
                                 "happiness", "sadness", "surprise"};

std::vector<std::string> split_turns(std::string_view line) {
  std::vector<std::string> turns;
  while (!line.empty() && turns.size() <= max_dialogue_length) {
    const std::size_t end = std::min(line.find(end_of_turn), line.size());
    turns.emplace_back(trim(line.substr(0, end)));
    line.remove_prefix(std::min(end + end_of_turn.size(), line.size()));
  }
  return turns;
}

// The release has one line in which the fifth turn is cut in two.
bool mend(std::vector<std::string>& turns, std::size_t labels, Split split, int dialogue) {
  if (split != Split::train || dialogue != 7852 || turns.size() != 12 || labels != 11) {
    return false;
  }
  turns[4] += " " + turns[5];
  turns.erase(turns.begin() + 5);
  return true;
}

}  // namespace

UtteranceTable read_dailydialog(const Source& texts, const Source& labels, Split split) {
  UtteranceTable table(texts.name, UtteranceTable::Numbering::lines);
  table.benchmark = &benchmarks::dailydialog;
  Lines label_lines(labels.bytes);
  int dialogue = 0;
  for (Lines lines(texts.bytes); lines.next();) {
    if (!label_lines.next()) {
      table.refuse(lines.number(), "{} has no line for this dialogue", labels.name);
    }
    const std::string place = fmt::format("{}:{}", labels.name, label_lines.number());
    std::vector<std::string> turns = split_turns(lines.text());
    if (turns.size() > max_dialogue_length ||
        label_lines.text().size() > 10 * max_dialogue_length) {
      table.refuse(lines.number(), "a dialogue has at most {} turns", max_dialogue_length);
    }
    const std::vector<std::string_view> codes = split_words(label_lines.text(), " \t");
    if (mend(turns, codes.size(), split, ++dialogue)) {
      table.warnings.push_back(table.place(lines.number()) +
                               ": the fifth and sixth turns are one, as their labels say, and were "
                               "joined");
    }
    if (turns.size() != codes.size()) {
      table.refuse(lines.number(), "the dialogue has {}, but {} has {}",
                   count_of(turns.size(), "turn"), place, count_of(codes.size(), "label"));
    }
    for (std::size_t turn = 0; turn < turns.size(); ++turn) {
      const auto code = parse_number<std::size_t>(codes[turn]).value_or(label_names.size());
      if (code >= label_names.size()) {
        throw InputError("{}: a label is from 0 to 6, not {}", place, quote(codes[turn]));
      }
      table.add({lines.number(), std::to_string(dialogue), turn % 2 == 0 ? "A" : "B",
                 std::move(turns[turn]), label_names.at(code), split});
    }
  }
  if (label_lines.next()) {
    throw InputError("{}:{}: {} has no dialogue for these labels", labels.name,
                     label_lines.number(), texts.name);
  }
  return table;
}

}  // namespace emosweep
