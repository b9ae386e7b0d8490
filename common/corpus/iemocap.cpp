#include <algorithm>
#include <map>

#include "common/base/words.h"
#include "common/corpus/readers.h"
#include "common/formats/text.h"

namespace emosweep {
namespace {

Split split_of(std::string_view dialogue) {
  constexpr auto validation = std::to_array<std::string_view>(
      {"Ses01M_impro01", "Ses01M_script03_1", "Ses02F_impro02", "Ses02F_impro07",
       "Ses02M_script01_2", "Ses03F_impro01", "Ses03M_impro02", "Ses03M_impro08a",
       "Ses03M_script02_2", "Ses03M_script03_2", "Ses04F_impro07", "Ses04F_script02_1"});
  if (dialogue.starts_with("Ses05")) {
    return Split::test;
  }
  return std::ranges::contains(validation, dialogue) ? Split::validation : Split::train;
}

struct Verdict {
  std::string code;
  int line;
};

// By turn. Lines that do not open with a time are headings and single raters.
std::map<std::string_view, Verdict> read_verdicts(const Source& evaluation) {
  std::map<std::string_view, Verdict> verdicts;
  for (Lines lines(evaluation.bytes); lines.next();) {
    const std::string_view line = lines.text();
    if (!line.starts_with('[')) {
      continue;
    }
    const auto words = split_words(line.substr(line.find(']') + 1, 200), " \t");
    if (words.size() < 2 || !words[0].starts_with("Ses") ||
        !verdicts.try_emplace(words[0], fold_case(words[1]), lines.number()).second) {
      throw InputError("{}:{}: a line must be a time, a turn that is new, and its emotion, not {}",
                       evaluation.name, lines.number(), quote(line));
    }
  }
  return verdicts;
}

}  // namespace

UtteranceTable read_iemocap(const std::string& id, const Source& transcript,
                            const Source& evaluation, int& dropped) {
  UtteranceTable table(transcript.name, UtteranceTable::Numbering::lines);
  table.benchmark = &benchmarks::iemocap;
  const auto& emotions = table.benchmark->other_spellings;
  auto verdicts = read_verdicts(evaluation);
  for (Lines lines(transcript.bytes); lines.next();) {
    const std::string_view line = lines.text();
    const std::string_view turn = line.substr(0, line.find_first_of(" \t"));
    const std::string_view ending = turn.substr(turn.rfind('_') + 1);
    // Sounds and asides have no id, or one like "_FXX0".
    if (!turn.starts_with("Ses") || ending.contains("XX")) {
      continue;
    }
    const std::size_t colon = line.find("]:");
    if (colon == std::string_view::npos || ending.find_first_of("FM") != 0) {
      table.refuse(lines.number(), "a turn must be like '{}_F000 [1.0-2.5]: Text', not {}", id,
                   quote(line));
    }
    const auto verdict = verdicts.extract(turn);
    if (!verdict) {
      table.warnings.push_back(fmt::format("{}: {} has no emotion of its own, and was left out",
                                           table.place(lines.number()), quote(turn)));
    } else if (!emotions.contains(verdict.mapped().code)) {
      ++dropped;
    } else {
      table.add({lines.number(), id, std::string(1, ending.front()),
                 std::string(line.substr(colon + 2)), verdict.mapped().code, split_of(id)});
    }
  }
  for (const auto& [turn, verdict] : verdicts) {
    table.warnings.push_back(fmt::format("{}:{}: {} is not in the transcript, and was left out",
                                         evaluation.name, verdict.line, quote(turn)));
  }
  return table;
}

}  // namespace emosweep
