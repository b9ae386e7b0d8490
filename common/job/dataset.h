#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/base/json.h"

namespace emosweep {

enum class Split { train, validation, test };
constexpr auto names_of(Split) {
  return std::to_array<std::string_view>({"train", "validation", "test"});
}
inline constexpr std::array all_splits{Split::train, Split::validation, Split::test};

struct Utterance {
  std::string speaker;
  std::string text;
  std::optional<int> label;  // An index into Dataset::labels. Without one it is context only.

  bool operator==(const Utterance&) const = default;
};

struct Dialogue {
  std::string id;  // Unique within its split.
  std::vector<Utterance> utterances;

  bool operator==(const Dialogue&) const = default;
};

// Features that came with a dataset.
struct Vectors {
  std::string digest;  // Of their file, which is like `file_name::features`.
  int width = 0;

  bool operator==(const Vectors&) const = default;
};
EMOSWEEP_JSON(Vectors, digest, width)

// Whatever has a row for each utterance (features, predictions) follows the order here: split by
// split, then dialogue by dialogue.
struct Dataset {
  std::vector<std::string> labels;
  std::optional<int> neutral;
  std::string usual_metric = "macro_f1";  // What papers report for it, without the split.
  std::array<std::vector<Dialogue>, all_splits.size()> splits;
  std::optional<std::string> benchmark;  // Such as "MELD".
  std::optional<Vectors> vectors;

  std::vector<Dialogue>& operator[](Split split) { return splits.at(std::to_underlying(split)); }
  const std::vector<Dialogue>& operator[](Split split) const {
    return splits.at(std::to_underlying(split));
  }
  bool operator==(const Dataset&) const = default;
};

// Of one split, or of all.
std::int64_t count_utterances(std::span<const Dialogue> dialogues);
std::int64_t count_utterances(const Dataset& dataset);

inline constexpr int max_labels = 64;
inline constexpr int max_dialogue_length = 2000;
inline constexpr int max_vector_width = 8192;

// Throws InputError unless the dataset can be trained on: within the limits above, at least two
// labels, no empty dialogue, and a labelled utterance in every split.
void check_dataset(const Dataset& dataset);

// The stored form, whose SHA-256 is the dataset's digest. Equal datasets give equal bytes.
// docs/formats.md has the format.
std::string serialize_dataset(const Dataset& dataset);

// Reads the stored form and checks it. Throws InputError.
Dataset parse_dataset(std::string_view stored);

// The same, for dialogues that are only to be labelled.
Dataset parse_dataset_unchecked(std::string_view stored);

}  // namespace emosweep
