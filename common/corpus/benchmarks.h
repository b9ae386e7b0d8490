#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace emosweep {

// In each split.
struct Counts {
  std::array<int, 3> dialogues;
  std::array<int, 3> utterances;

  bool operator==(const Counts&) const = default;
};

// A public corpus, as papers use it.
struct Benchmark {
  std::string_view name;
  std::string_view usual_metric;
  std::vector<std::string> labels;  // In the order in which COSMIC's files number them.
  std::map<std::string, std::string> other_spellings;
  Counts release;
  Counts paper;  // Table 1 of the EmotionIC paper.

  // Of a label whose case is folded.
  const std::string& spell(const std::string& label) const;
};

namespace benchmarks {
extern const Benchmark meld;
extern const Benchmark emorynlp_csv;
extern const Benchmark emorynlp_json;
extern const Benchmark dailydialog;
extern const Benchmark iemocap;
}  // namespace benchmarks

// Null if there is none.
const Benchmark* benchmark_called(std::string_view name);

// The one with exactly these labels and, within 5%, as many utterances. Null if there is none.
const Benchmark* benchmark_like(const std::set<std::string>& labels, std::int64_t utterances);

}  // namespace emosweep
