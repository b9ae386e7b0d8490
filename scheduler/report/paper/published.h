#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

// What the two papers say, as their text has it. Scores are percentages of the test split. One that
// is empty is not in the text.

namespace emosweep::published {

struct Corpus {
  std::string_view name;
  std::string_view benchmark;  // As a dataset's description calls the release that was used.
  std::string_view preset;
  std::array<std::string_view, 2> metrics;  // Those of EmotionIC's Table 3.
};

inline constexpr auto corpora = std::to_array<Corpus>({
    {"IEMOCAP", "IEMOCAP", "iemocap", {"weighted_f1", "accuracy"}},
    {"DailyDialog", "DailyDialog", "dailydialog", {"macro_f1", "micro_f1_no_neutral"}},
    {"MELD", "MELD", "meld", {"weighted_f1", "micro_f1"}},
    {"EmoryNLP", "EmoryNLP (CSV)", "emorynlp", {"weighted_f1", "micro_f1"}},
});
inline constexpr std::size_t dailydialog = 1;

// In the order of `corpora`, each by its usual metric.
using Scores = std::array<std::optional<double>, corpora.size()>;

// A line of a paper's tables.
struct Method {
  std::string name;
  std::string table;  // Empty for the full model, which is in all.
  std::string model;
  std::map<std::string, std::string> changes;  // To the paper's design.
  Scores scores;
};

struct Paper {
  std::string model;
  std::string name;
  std::string title;
  std::string encoder;
  int first_table;                            // The number of the first with results.
  std::map<std::string, std::string> design;  // The settings that it ablates.
  std::set<std::string> stated;               // Other settings whose values it gives.
  std::vector<Method> methods;                // The full model is first.
  std::vector<std::string> differences;       // Of protocol, that hold for any sweep.
};

extern const Paper emotionic;
extern const Paper topk;

// EmotionIC's Table 3, with two scores for each corpus. It quotes the baselines from their papers.
struct Quoted {
  std::string name;
  std::array<std::optional<double>, 2 * corpora.size()> scores;
};
extern const std::vector<Quoted> emotionic_comparison;

// Its Tables 6 and 7.
struct OnSubset {
  int samples;
  double f1;
};
struct Dynamics {
  std::string name;
  OnSubset inertia;
  OnSubset contagion;
};
extern const std::array<Dynamics, corpora.size()> emotionic_by_corpus;
extern const std::vector<Dynamics> emotionic_by_emotion;

// The top-k paper's lead over COSMIC, and over the best of the three other speaker units.
extern const Scores topk_over_cosmic;
extern const Scores topk_over_other_units;

}  // namespace emosweep::published
