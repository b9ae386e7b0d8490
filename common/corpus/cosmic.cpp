// COSMIC's *_features_roberta.pkl is a list: the speakers, the labels, in MELD the sentiments, four
// layers of vectors, the sentences, and the ids of train, test and validation. All but the ids map
// a dialogue's id to a list with an entry for each turn.

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "common/base/words.h"
#include "common/corpus/readers.h"
#include "common/formats/pickled_values.h"

namespace emosweep {
namespace {

using namespace pickle;

constexpr std::size_t usual_parts = 10;
constexpr std::size_t meld_parts = 11;

// A value of the wrong kind.
class Misfit : public InputError {
 public:
  using InputError::InputError;
};

auto reading(std::string_view what, const auto& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw Misfit("something in {} {}", what, error.what());
  }
}

std::string id_of(const Value& value) {
  constexpr std::size_t longest = 200;
  if (is_text(value) && text_of(value).size() > longest) {
    throw InputError("is an id of more than {} bytes", longest);
  }
  return is_text(value) ? std::string(text_of(value)) : std::to_string(integer_of(value));
}

// One of the list's dictionaries.
class ByDialogue {
 public:
  ByDialogue(const Value& dictionary, std::string_view name) : name_(name) {
    reading(fmt::format("the {}", name), [&] {
      const auto entries = entries_of(dictionary);
      for (std::size_t index = 0; index < entries.size(); index += 2) {
        values_[id_of(entries[index])] = &entries[index + 1];
      }
    });
  }

  std::size_t size() const { return values_.size(); }

  auto read(const std::string& id, const auto& convert) const {
    const auto found = values_.find(id);
    if (found == values_.end()) {
      throw Misfit("dialogue {} has no {}", quote(id), name_);
    }
    return reading(fmt::format("the {} of dialogue {}", name_, quote(id)),
                   [&] { return convert(*found->second); });
  }

 private:
  std::string_view name_;
  std::map<std::string, const Value*> values_;
};

std::vector<std::string_view> read_texts(const Value& turns) {
  std::vector<std::string_view> texts;
  std::ranges::transform(items_of(turns), std::back_inserter(texts), text_of);
  return texts;
}

std::vector<std::vector<float>> read_rows(const Value& turns) {
  return rows_of(turns, max_dialogue_length, max_vector_width);
}

struct Speakers {
  std::vector<std::string> names;
  const Benchmark* benchmark;  // Each writes them in its own way, but for MELD.
};

Speakers read_speakers(const Value& turns) {
  if (is_list_of_text(turns)) {
    Speakers speakers;
    std::ranges::transform(items_of(turns), std::back_inserter(speakers.names), id_of);
    const bool by_sex = speakers.names.front() == "M" || speakers.names.front() == "F";
    speakers.benchmark = by_sex ? &benchmarks::iemocap : &benchmarks::dailydialog;
    return speakers;
  }
  Speakers speakers{{}, &benchmarks::emorynlp_csv};
  for (const std::vector<float>& one_hot : read_rows(turns)) {
    if (std::ranges::count(one_hot, 1.0F) != 1) {
      throw InputError("is not one-hot");
    }
    // The speakers have no names, so they get those that text models give to such.
    const int index = std::ranges::find(one_hot, 1.0F) - one_hot.begin();
    speakers.names.push_back(index < 26 ? std::string(1, 'A' + index) : std::to_string(index));
  }
  return speakers;
}

class CosmicReader {
 public:
  CosmicReader(std::span<const Value> parts, UtteranceTable& table)
      : table_(table),
        is_meld_(parts.size() == meld_parts),
        speakers_(parts[0], "speakers"),
        labels_(parts[1], "labels"),
        vectors_(parts[parts.size() - 8], "vectors"),
        sentences_(parts[parts.size() - 4], "sentences") {}

  void add_split(const Value& list, Split split) {
    const std::string what = fmt::format("the {} ids", name_of(split));
    for (const Value& listed : reading(what, [&] { return items_of(list); })) {
      const std::string id = reading(what, [&] { return id_of(listed); });
      if (!seen_.insert(id).second) {
        throw Misfit("dialogue {} is listed twice", quote(id));
      }
      add_dialogue(id, split);
    }
  }

  std::size_t count_unlisted() const { return labels_.size() - seen_.size(); }

 private:
  void add_dialogue(const std::string& id, Split split) {
    const auto [speakers, by_speakers] = speakers_.read(id, read_speakers);
    const Benchmark* benchmark = is_meld_ ? &benchmarks::meld : by_speakers;
    if (std::exchange(table_.benchmark, benchmark) != benchmark && seen_.size() > 1) {
      throw Misfit("the speakers of dialogue {} are written otherwise than before", quote(id));
    }
    const auto labels =
        labels_.read(id, [](const Value& turns) { return numbers_of(turns, max_dialogue_length); });
    const auto texts = sentences_.read(id, read_texts);
    auto vectors = vectors_.read(id, read_rows);
    const std::size_t turns = labels.size();
    if (turns == 0 || speakers.size() != turns || texts.size() != turns ||
        vectors.size() != turns) {
      throw Misfit("dialogue {} has {} speakers, {} labels, {} vectors and {} sentences", quote(id),
                   speakers.size(), turns, vectors.size(), texts.size());
    }
    for (std::size_t t = 0; t < turns; ++t) {
      const float label = labels[t];
      if (label != std::trunc(label) || label < 0 || label >= benchmark->labels.size()) {
        throw Misfit("dialogue {} has the label {}, and those of {} are 0 to {}", quote(id), label,
                     benchmark->name, benchmark->labels.size() - 1);
      }
      if (vectors[t].empty()) {
        throw Misfit("dialogue {} has an empty vector", quote(id));
      }
      table_.add({static_cast<int>(table_.rows.size()) + 1,
                  id,
                  speakers[t],
                  std::string(texts[t]),
                  benchmark->labels[static_cast<int>(label)],
                  split,
                  {},
                  std::move(vectors[t])});
    }
  }

  UtteranceTable& table_;
  bool is_meld_;
  ByDialogue speakers_;
  ByDialogue labels_;
  ByDialogue vectors_;
  ByDialogue sentences_;
  std::set<std::string> seen_;
};

Pickle unpickle(const Source& source) {
  try {
    return Pickle(source.bytes);
  } catch (const InputError& error) {
    throw InputError("cannot read {}: {}", source.name, error.what());
  }
}

}  // namespace

UtteranceTable read_cosmic(const Source& source) {
  const Pickle file = unpickle(source);
  UtteranceTable table(source.name, UtteranceTable::Numbering::rows);
  try {
    const auto parts = reading("it", [&] { return items_of(file.root()); });
    if (parts.size() != usual_parts && parts.size() != meld_parts) {
      throw Misfit("its list has {}, not {} or {}", count_of(parts.size(), "part"), usual_parts,
                   meld_parts);
    }
    CosmicReader reader(parts, table);
    const auto ids = parts.last(3);
    reader.add_split(ids[0], Split::train);
    reader.add_split(ids[2], Split::validation);
    reader.add_split(ids[1], Split::test);
    if (reader.count_unlisted() > 0) {
      table.warnings.push_back(fmt::format("{} has {} in no split, and so left out", source.name,
                                           count_of(reader.count_unlisted(), "dialogue")));
    }
  } catch (const Misfit& error) {
    throw InputError("{} is not like COSMIC's *_features_roberta.pkl: {}", source.name,
                     error.what());
  }
  return table;
}

}  // namespace emosweep
