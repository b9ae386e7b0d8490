#include "common/corpus/benchmarks.h"

#include <algorithm>
#include <numeric>

namespace emosweep {
namespace benchmarks {

const Benchmark meld{
    .name = "MELD",
    .usual_metric = "weighted_f1",
    .labels = {"neutral", "surprise", "fear", "sadness", "joy", "disgust", "anger"},
    .release = {{1038, 114, 280}, {9989, 1109, 2610}},
    .paper = {{1039, 114, 280}, {9989, 1109, 2610}}};

const Benchmark emorynlp_csv{
    .name = "EmoryNLP (CSV)",
    .usual_metric = "weighted_f1",
    .labels = {"joyful", "mad", "peaceful", "neutral", "sad", "powerful", "scared"},
    .release = {{659, 89, 79}, {7551, 954, 984}},
    .paper = {{659, 89, 79}, {7551, 954, 984}}};

const Benchmark emorynlp_json{.name = "EmoryNLP (JSON)",
                              .usual_metric = "weighted_f1",
                              .labels = emorynlp_csv.labels,
                              .release = {{713, 99, 85}, {9934, 1344, 1328}},
                              .paper = emorynlp_csv.paper};

const Benchmark dailydialog{
    .name = "DailyDialog",
    .usual_metric = "micro_f1_no_neutral",
    .labels = {"happiness", "neutral", "anger", "sadness", "fear", "surprise", "disgust"},
    .other_spellings = {{"none", "neutral"}, {"no emotion", "neutral"}, {"no_emotion", "neutral"}},
    .release = {{11118, 1000, 1000}, {87170, 8069, 7740}},
    .paper = {{11118, 1000, 1000}, {87170, 8069, 7740}}};

const Benchmark iemocap{.name = "IEMOCAP",
                        .usual_metric = "weighted_f1",
                        .labels = {"happy", "sad", "neutral", "angry", "excited", "frustrated"},
                        .other_spellings = {{"hap", "happy"},
                                            {"sad", "sad"},
                                            {"neu", "neutral"},
                                            {"ang", "angry"},
                                            {"exc", "excited"},
                                            {"fru", "frustrated"}},
                        .release = {{108, 12, 31}, {5112, 646, 1622}},
                        .paper = {{108, 12, 31}, {5163, 647, 1623}}};

}  // namespace benchmarks

namespace {

const Benchmark* find_benchmark(const auto& matches) {
  using namespace benchmarks;
  const std::array all{&meld, &emorynlp_csv, &emorynlp_json, &dailydialog, &iemocap};
  const auto* found =
      std::ranges::find_if(all, [&](const Benchmark* one) { return matches(*one); });
  return found == all.end() ? nullptr : *found;
}

}  // namespace

const std::string& Benchmark::spell(const std::string& label) const {
  const auto found = other_spellings.find(label);
  return found == other_spellings.end() ? label : found->second;
}

const Benchmark* benchmark_called(std::string_view name) {
  return find_benchmark([&](const Benchmark& benchmark) { return benchmark.name == name; });
}

const Benchmark* benchmark_like(const std::set<std::string>& labels, std::int64_t utterances) {
  return find_benchmark([&](const Benchmark& benchmark) {
    std::set<std::string> spelt;
    for (const std::string& label : labels) {
      spelt.insert(benchmark.spell(label));
    }
    const auto& counts = benchmark.release.utterances;
    const int released = std::reduce(counts.begin(), counts.end());
    return std::ranges::is_permutation(spelt, benchmark.labels) &&
           std::abs(utterances - released) <= released / 20;
  });
}

}  // namespace emosweep
