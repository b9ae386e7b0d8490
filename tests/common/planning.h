#pragma once

#include <set>

#include "common/spec/plan.h"

namespace emosweep {

inline PlanContext a_context() {
  return {parse_json(R"({"neutral": "neutral", "usual_metric": "weighted_f1",
                         "splits": {"train": {"dialogues": 1000, "utterances": 10000}}})"),
          [](const std::string&) { return EncoderShape(); }};
}

struct Planned : Plan {
  explicit Planned(SweepFile from, const std::vector<Config>& known = {})
      : Plan(plan_sweep(from, a_context(), known)), file(std::move(from)), seeds(file.seeds) {}

  std::size_t count_encodings() const {
    std::set<Settings> encodings;
    for (const Config& config : configs) {
      if (config.encoding) {
        encodings.insert(config.encoding->settings);
      }
    }
    return encodings.size();
  }

  SweepFile file;
  std::vector<std::int64_t> seeds;
};

inline Planned plan_text(const std::string& text,
                         const std::vector<std::string>& assignments = {}) {
  return Planned(read_sweep_file(text, "s.yaml", assignments));
}

// `rest` starts on line 3.
inline Planned plan(const std::string& rest, const std::vector<std::string>& assignments = {}) {
  return plan_text("dataset: meld\nmodel: emotionic\n" + rest, assignments);
}

inline std::vector<Json> values_of(const Plan& planned, const std::string& setting) {
  std::vector<Json> values;
  values.reserve(planned.configs.size());
  for (const Config& config : planned.configs) {
    values.push_back(Json(config.settings).value(setting, Json()));
  }
  return values;
}

}  // namespace emosweep
