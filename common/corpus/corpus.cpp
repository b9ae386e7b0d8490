#include "common/corpus/corpus.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include <boost/algorithm/string/split.hpp>

#include "common/base/words.h"
#include "common/corpus/assemble.h"
#include "common/corpus/text.h"
#include "common/metrics/subsets.h"

namespace emosweep {
namespace {

namespace fs = std::filesystem;

std::optional<Split> split_in_name(const fs::path& path) {
  std::vector<std::string> words;
  boost::split(words, path.stem().string(), [](unsigned char c) { return std::isalpha(c) == 0; });
  std::set<Split> named;
  for (const std::string& word : words) {
    if (const auto split = split_called(word)) {
      named.insert(*split);
    }
  }
  return named.size() == 1 ? std::optional(*named.begin()) : std::nullopt;
}

std::set<fs::path> tables_in(const fs::path& folder) {
  std::set<fs::path> paths;
  for (const fs::path& path : fs::directory_iterator(folder)) {
    const std::string extension = fold_case(path.extension().string());
    const bool hidden = path.filename().string().find_first_of(".~") == 0;
    if (!hidden && (extension == ".csv" || extension == ".tsv")) {
      paths.insert(path);
    }
  }
  return paths;
}

std::vector<UtteranceTable> read_folder(const fs::path& folder, const std::string& encoding) {
  const std::set<fs::path> paths = tables_in(folder);
  if (paths.size() == 1) {
    return {read_utterance_table(*paths.begin(), encoding)};
  }
  std::vector<UtteranceTable> tables;
  for (const Split split : all_splits) {
    std::vector<std::string> named;
    std::ranges::copy_if(paths, std::back_inserter(named),
                         [&](const fs::path& path) { return split_in_name(path) == split; });
    if (named.size() != 1) {
      throw InputError(
          "{} needs one CSV or TSV file named for the {} split, such as {}.csv, but has {}",
          folder.string(), name_of(split), name_of(split),
          named.empty() ? "none" : fmt::to_string(fmt::join(named, " and ")));
    }
    UtteranceTable& table = tables.emplace_back(read_utterance_table(named.front(), encoding));
    for (UtteranceRow& row : table.rows) {
      if (row.split.value_or(split) != split) {
        throw InputError("{}:{}: the split is {}, but the file is named for {}", table.file,
                         row.line, name_of(*row.split), name_of(split));
      }
      row.split = split;
    }
  }
  return tables;
}

}  // namespace

Corpus read_corpus(const fs::path& path, const std::string& encoding) {
  Corpus corpus =
      assemble(fs::is_directory(path) ? read_folder(path, encoding)
                                      : std::vector{read_utterance_table(path, encoding)});
  try {
    check_dataset(corpus.dataset);
  } catch (const InputError& error) {
    throw InputError("{}: {}", path.string(), error.what());
  }
  return corpus;
}

Json describe_dataset(const Dataset& dataset) {
  Json description{{"labels", dataset.labels},
                   {"neutral", dataset.neutral ? Json(dataset.labels[*dataset.neutral]) : Json()},
                   {"usual_metric", dataset.usual_metric}};
  for (const Split split : all_splits) {
    Json& counts = description["splits"][name_of(split)];
    counts["dialogues"] = dataset[split].size();
    for (const Subset subset : all_subsets) {
      const std::vector<bool> members = subset_members(dataset, split, subset);
      counts["utterances"] = members.size();
      counts[name_of(subset)] = std::ranges::count(members, true);
    }
  }
  return description;
}

}  // namespace emosweep
