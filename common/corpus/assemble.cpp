#include "common/corpus/assemble.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "common/base/random.h"
#include "common/base/words.h"
#include "common/corpus/labels.h"
#include "common/files/digest.h"
#include "common/job/task.h"
#include "common/job/tensor_index.h"

namespace emosweep {
namespace {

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

void check_dialogue(const UtteranceTable& table, const Rows& rows) {
  if (rows.size() > max_dialogue_length) {
    table.refuse(rows.front()->number, "dialogue {} has {} utterances; a dialogue has at most {}",
                 quote(rows.front()->dialogue), rows.size(), max_dialogue_length);
  }
  const auto twice = std::ranges::adjacent_find(rows, {}, &UtteranceRow::turn);
  if (!table.turns_may_tie && twice != rows.end() && (*twice)->turn) {
    table.refuse(twice[1]->number, "dialogue {} already has turn {:.0f}, at {}",
                 quote(twice[1]->dialogue), *twice[1]->turn, table.place(twice[0]->number));
  }
}

// `rows` are in the dataset's order.
void add_vectors(const std::vector<UtteranceTable>& tables, const Rows& rows, Corpus& corpus) {
  const int width = rows.empty() ? 0 : rows.front()->vector.size();
  for (const UtteranceTable& table : tables) {
    if (!table.rows.empty() && std::ssize(table.rows.front().vector) != width) {
      table.refuse(table.rows.front().number, "the vector has {}, but those for training have {}",
                   count_of(table.rows.front().vector.size(), "number"), width);
    }
  }
  if (width > 0) {
    corpus.vectors = store_vectors(rows);
    corpus.dataset.vectors = {Digest::of(corpus.vectors).hex(), width};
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
    check_dialogue(table, rows);
  }
  return dialogues;
}

std::string store_vectors(const Rows& rows) {
  const std::int64_t width = std::ssize(rows.front()->vector);
  const std::int64_t size = std::ssize(rows) * width * sizeof(float);
  std::string bytes =
      write_tensor_index({{features_tensor, {"F32", {std::ssize(rows), width}, 0, size}}});
  bytes.reserve(bytes.size() + size);
  for (const UtteranceRow* row : rows) {
    bytes.append(reinterpret_cast<const char*>(row->vector.data()), width * sizeof(float));
  }
  return bytes;
}

Corpus assemble(const std::vector<UtteranceTable>& tables, const ReadOptions& options) {
  const Labels labels = gather_labels(tables, options.neutral);
  Corpus corpus{.dataset = {labels.names, labels.neutral}};
  if (labels.benchmark != nullptr) {
    corpus.dataset.benchmark = labels.benchmark->name;
    corpus.dataset.usual_metric = labels.benchmark->usual_metric;
  }

  std::array<Rows, all_splits.size()> by_split;
  for (const UtteranceTable& table : tables) {
    corpus.warnings.append_range(table.warnings);
    const std::vector<Rows> dialogues = group_dialogues(table);
    const std::vector<Split> drawn = draw_splits(dialogues);
    if (!table.rows.empty() && !table.rows.front().split) {
      corpus.warnings.push_back(
          fmt::format("{} has no split column, so its dialogues were split 80/10/10 at random, "
                      "with a fixed seed",
                      std::filesystem::path(table.file()).filename().string()));
    }
    for (std::size_t index = 0; const Rows& rows : dialogues) {
      const Split split = rows.front()->split.value_or(drawn[index++]);
      Dialogue& dialogue = corpus.dataset[split].emplace_back(rows.front()->dialogue);
      for (const UtteranceRow* row : rows) {
        const auto label =
            row->label.empty() ? std::nullopt : std::optional(labels.numbers.at(row->label));
        dialogue.utterances.push_back({row->speaker, row->text, label});
        by_split.at(std::to_underlying(split)).push_back(row);
      }
    }
  }
  Rows all;
  all.append_range(std::views::join(by_split));
  add_vectors(tables, all, corpus);
  return corpus;
}

}  // namespace emosweep
