#include "common/corpus/assemble.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "common/base/random.h"
#include "common/base/words.h"
#include "common/corpus/text.h"

namespace emosweep {
namespace {

// Fills in the dataset's labels, in alphabetical order, and returns each spelling's index.
// Spellings that differ only by case are one label, which goes by the commonest of them.
std::map<std::string, int> number_labels(const std::vector<UtteranceTable>& tables,
                                         Corpus& corpus) {
  std::map<std::string, int> counts;
  for (const UtteranceTable& table : tables) {
    for (const UtteranceRow& row : table.rows) {
      ++counts[row.label];
    }
  }
  counts.erase("");
  std::map<std::string, std::vector<std::string>> by_folded;
  for (const auto& entry : counts) {
    by_folded[fold_case(entry.first)].push_back(entry.first);
  }

  std::map<std::string, int> numbers;
  std::vector<std::string>& labels = corpus.dataset.labels;
  for (const auto& [folded, spellings] : by_folded) {
    for (const std::string& spelling : spellings) {
      numbers[spelling] = labels.size();
    }
    if (folded == "neutral") {
      corpus.dataset.neutral = labels.size();
    }
    labels.push_back(std::ranges::max(
        spellings, {}, [&](const std::string& one) { return std::pair(counts.at(one), one); }));
    if (spellings.size() > 1) {
      corpus.warnings.push_back(fmt::format("the labels '{}' are read as one, '{}'",
                                            fmt::join(spellings, "' and '"), labels.back()));
    }
  }
  return numbers;
}

// By a hash of the id, so that the order of the file does not matter.
std::vector<Split> draw_splits(const std::vector<Rows>& dialogues) {
  std::set<std::pair<std::uint64_t, std::size_t>> drawn;
  for (const Rows& rows : dialogues) {
    drawn.emplace(derive_seed(1, rows.front()->dialogue), drawn.size());
  }
  const std::size_t tenth = std::max<std::size_t>(1, (dialogues.size() + 5) / 10);
  std::vector<Split> splits(dialogues.size(), Split::train);
  for (std::size_t rank = 0; const auto& entry : drawn) {
    if (rank < 2 * tenth) {
      splits[entry.second] = rank++ < tenth ? Split::test : Split::validation;
    }
  }
  return splits;
}

void warn_of_unseen_labels(Corpus& corpus) {
  std::set<std::optional<int>> seen;
  for (const Dialogue& dialogue : corpus.dataset[Split::train]) {
    for (const Utterance& utterance : dialogue.utterances) {
      seen.insert(utterance.label);
    }
  }
  for (int index = 0; const std::string& label : corpus.dataset.labels) {
    if (!seen.contains(index++)) {
      corpus.warnings.push_back(fmt::format("no training utterance is labelled {}", quote(label)));
    }
  }
}

}  // namespace

std::vector<Rows> group_dialogues(const UtteranceTable& table) {
  std::vector<Rows> dialogues;
  std::map<std::pair<std::optional<Split>, std::string_view>, std::size_t> known;
  for (const UtteranceRow& row : table.rows) {
    const auto [entry, is_new] = known.try_emplace({row.split, row.dialogue}, dialogues.size());
    dialogues.resize(known.size());
    dialogues[entry->second].push_back(&row);
  }
  for (Rows& rows : dialogues) {
    std::ranges::stable_sort(rows, {}, &UtteranceRow::turn);
    const auto twice = std::ranges::adjacent_find(rows, {}, &UtteranceRow::turn);
    if (twice != rows.end() && (*twice)->turn) {
      throw InputError("{}:{}: dialogue {} already has turn {}, on line {}", table.file,
                       twice[1]->line, quote(twice[1]->dialogue), *twice[1]->turn, twice[0]->line);
    }
  }
  return dialogues;
}

Corpus assemble(const std::vector<UtteranceTable>& tables) {
  Corpus corpus;
  const std::map<std::string, int> numbers = number_labels(tables, corpus);
  if (std::ranges::all_of(tables, &UtteranceTable::is_meld)) {
    corpus.dataset.usual_metric = "weighted_f1";
  }

  for (const UtteranceTable& table : tables) {
    const std::vector<Rows> dialogues = group_dialogues(table);
    const std::vector<Split> drawn = draw_splits(dialogues);
    if (!table.rows.front().split) {
      corpus.warnings.push_back(
          fmt::format("{} has no split column, so its dialogues were split 80/10/10 at random, "
                      "with a fixed seed",
                      std::filesystem::path(table.file).filename().string()));
    }
    for (std::size_t index = 0; const Rows& rows : dialogues) {
      Dialogue dialogue{rows.front()->dialogue};
      for (const UtteranceRow* row : rows) {
        const auto label =
            row->label.empty() ? std::nullopt : std::optional(numbers.at(row->label));
        dialogue.utterances.push_back({row->speaker, row->text, label});
      }
      corpus.dataset[rows.front()->split.value_or(drawn[index++])].push_back(std::move(dialogue));
    }
  }
  warn_of_unseen_labels(corpus);
  return corpus;
}

}  // namespace emosweep
