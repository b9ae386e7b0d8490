#include "common/corpus/layout.h"

#include <algorithm>
#include <map>
#include <set>

#include "common/base/words.h"
#include "common/corpus/readers.h"
#include "common/formats/bundle.h"
#include "common/formats/limits.h"
#include "common/formats/parquet.h"
#include "common/formats/pickle.h"
#include "common/formats/records.h"
#include "common/formats/text.h"

namespace emosweep {
namespace {

namespace fs = std::filesystem;

using Candidates = std::vector<const BundledFile*>;

bool has_extension(const fs::path& name, std::initializer_list<std::string_view> extensions) {
  return std::ranges::contains(extensions, fold_case(name.extension().native()));
}

bool is_table(const fs::path& name) {
  return has_extension(name, {".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".parquet", ".feature",
                              ".pkl", ".pickle"});
}

std::optional<Split> split_in_name(const fs::path& name) {
  std::set<Split> named;
  for (const std::string stem = name.stem();
       const auto word : split_words(stem, " _-.0123456789()")) {
    if (const auto split = split_called(word)) {
      named.insert(*split);
    }
  }
  return named.size() == 1 ? std::optional(*named.begin()) : std::nullopt;
}

bool is_table_of_a_split(const fs::path& name) {
  return is_table(name) && split_in_name(name);
}

// "dialogues_train.txt", or with the kind "emotion_", "dialogues_emotion_train.txt".
bool is_dailydialog(const fs::path& name, std::string_view kind) {
  const std::string stem = name.stem();
  const std::string start = fmt::format("dialogues_{}", kind);
  return name.extension() == ".txt" && stem.starts_with(start) &&
         split_called(stem.substr(start.size()));
}

bool is_iemocap(const fs::path& name, const fs::path& folder) {
  return name.extension() == ".txt" && name.filename().native().starts_with("Ses") &&
         name.parent_path().filename() == folder;
}

bool is_wanted(const fs::path& name) {
  return is_table(name) || is_dailydialog(name, "") || is_dailydialog(name, "emotion_") ||
         is_iemocap(name, "transcriptions") || is_iemocap(name, "EmoEvaluation");
}

std::string list_names(const Candidates& files) {
  constexpr std::size_t most = 4;
  std::vector<std::string> names;
  for (const BundledFile* file : std::span(files).first(std::min(most, files.size()))) {
    names.push_back(file->name);
  }
  return fmt::format("{}{}", fmt::join(names, " and "), files.size() > most ? " and more" : "");
}

class Finder {
 public:
  Finder(const fs::path& path, const std::string& shown, const ReadOptions& options,
         Purpose purpose)
      : shown_(shown),
        options_(options),
        names_(options, purpose),
        bundle_(path, shown,
                [&](const fs::path& name) { return is_wanted(name) && is_within(name); }) {}

  std::vector<UtteranceTable> read_dataset() const {
    const Candidates iemocap = where([](auto& name) { return is_iemocap(name, "transcriptions"); });
    const Candidates daily = where([](auto& name) { return is_dailydialog(name, ""); });
    const Candidates by_split = where(is_table_of_a_split);
    Candidates kinds;
    for (const Candidates* kind : {&iemocap, &daily, &by_split}) {
      std::ranges::copy_n(kind->begin(), kind->empty() ? 0 : 1, std::back_inserter(kinds));
    }
    if (kinds.size() > 1) {
      refuse_choice(kinds);
    }
    if (!iemocap.empty()) {
      return read_sessions(iemocap);
    }
    std::vector<UtteranceTable> tables;
    if (daily.empty() && (by_split.empty() || bundle_.files().size() == 1)) {
      tables.push_back(read_table(only_file()));
      return tables;
    }
    for (const Split split : all_splits) {
      tables.push_back(daily.empty() ? read_table_of(split, file_of(split, by_split, "{}.csv"))
                                     : read_daily(split, daily));
    }
    return tables;
  }

  const BundledFile& only_file() const {
    const Candidates files = where([](const fs::path&) { return true; });
    if (files.empty()) {
      throw InputError(
          "{} has no dataset{}: neither a benchmark's files, nor a CSV, TSV, JSON Lines or Parquet "
          "file such as train.csv",
          shown_, options_.within ? " within " + quote(*options_.within) : "");
    }
    return topmost(files);
  }

  UtteranceTable read_table(const BundledFile& file) const {
    const std::string head = file.head();
    if (head.starts_with("PAR1")) {
      return read_objects(parquet_as_json(file.path, file.shown), names_);
    }
    if (pickle::is_pickle(head) || has_extension(file.name, {".pkl", ".pickle"})) {
      return read_cosmic(file.read(max_feature_file_bytes));
    }
    // Nobody edits these, and they are too large to decode.
    if (has_extension(file.name, {".feature"})) {
      return read_objects(file.read(max_feature_file_bytes), names_);
    }
    Source source = text_of(file);
    const bool is_json =
        has_extension(file.name, {".json", ".jsonl", ".ndjson"}) ||
        (!has_extension(file.name, {".csv", ".tsv"}) && opens_as_json(source.bytes));
    if (!is_json) {
      return read_delimited(source, names_);
    }
    return is_emorynlp_json(source.bytes) ? read_emorynlp_json(source)
                                          : read_objects(std::move(source), names_);
  }

 private:
  bool is_within(const fs::path& name) const {
    const auto parts = split_words(options_.within ? *options_.within : std::string_view(), "/");
    return parts.empty() || !std::ranges::search(name, parts).empty();
  }

  Candidates where(const std::function<bool(const fs::path&)>& matches) const {
    Candidates found;
    for (const BundledFile& file : bundle_.files()) {
      if (matches(file.name)) {
        found.push_back(&file);
      }
    }
    return found;
  }

  [[noreturn]] void refuse_choice(const Candidates& files) const {
    throw InputError(
        "{} holds more than one dataset, in {}; choose its folder or file with --within", shown_,
        list_names(files));
  }

  // A copy deeper down, such as the zip that a file was unpacked from, is no rival.
  const BundledFile& topmost(Candidates files) const {
    const auto depth = [](const BundledFile* file) { return std::ranges::distance(file->name); };
    const auto least = depth(std::ranges::min(files, {}, depth));
    std::erase_if(files, [&](const BundledFile* file) { return depth(file) > least; });
    if (files.size() > 1) {
      refuse_choice(files);
    }
    return *files.front();
  }

  // `example` is a name for the file, with "{}" for the split.
  const BundledFile& file_of(Split split, Candidates files, std::string_view example) const {
    std::erase_if(files,
                  [&](const BundledFile* file) { return split_in_name(file->name) != split; });
    if (files.empty()) {
      throw InputError("{0} has no file for the {1} split, such as {2}", shown_, name_of(split),
                       fmt::format(fmt::runtime(example), name_of(split)));
    }
    return topmost(files);
  }

  Source text_of(const BundledFile& file) const {
    return decode(file.read(max_text_file_bytes), options_.encoding,
                  "save it as CSV in UTF-8, or name its encoding, as in --encoding windows-1252");
  }

  UtteranceTable read_table_of(Split split, const BundledFile& file) const {
    UtteranceTable table = read_table(file);
    for (UtteranceRow& row : table.rows) {
      if (row.split.value_or(split) != split) {
        table.refuse(row.number, "the split is {}, but the file is named for {}",
                     name_of(*row.split), name_of(split));
      }
      row.split = split;
    }
    return table;
  }

  UtteranceTable read_daily(Split split, const Candidates& texts) const {
    const Candidates labels = where([](auto& name) { return is_dailydialog(name, "emotion_"); });
    return read_dailydialog(text_of(file_of(split, texts, "dialogues_{}.txt")),
                            text_of(file_of(split, labels, "dialogues_emotion_{}.txt")), split);
  }

  std::vector<UtteranceTable> read_sessions(const Candidates& transcripts) const {
    std::map<std::string, std::pair<Candidates, Candidates>> dialogues;
    for (const BundledFile* file : transcripts) {
      dialogues[file->name.stem()].first.push_back(file);
    }
    for (const BundledFile* file :
         where([](auto& name) { return is_iemocap(name, "EmoEvaluation"); })) {
      dialogues[file->name.stem()].second.push_back(file);
    }
    std::vector<UtteranceTable> tables;
    int dropped = 0;
    for (const auto& [id, files] : dialogues) {
      if (files.first.empty() || files.second.empty()) {
        throw InputError("{} has no dialog/{}/{}.txt", shown_,
                         files.first.empty() ? "transcriptions" : "EmoEvaluation", id);
      }
      tables.push_back(
          read_iemocap(id, text_of(topmost(files.first)), text_of(topmost(files.second)), dropped));
    }
    if (dropped > 0) {
      tables.back().warnings.push_back(
          fmt::format("{} with none of the six usual emotions, and so left out, as papers do",
                      count_of(dropped, "turn")));
    }
    return tables;
  }

  const std::string& shown_;
  const ReadOptions& options_;
  ColumnNames names_;
  Bundle bundle_;
};

}  // namespace

std::vector<UtteranceTable> read_tables(const fs::path& path, const std::string& shown,
                                        const ReadOptions& options) {
  return Finder(path, shown, options, Purpose::training).read_dataset();
}

UtteranceTable read_table_to_label(const fs::path& path, const std::string& shown,
                                   const ReadOptions& options) {
  const Finder finder(path, shown, options, Purpose::labelling);
  UtteranceTable table = finder.read_table(finder.only_file());
  if (table.header.empty()) {
    throw InputError("{} is not a table; save it with a row for each utterance", table.file());
  }
  return table;
}

}  // namespace emosweep
