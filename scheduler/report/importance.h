#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scheduler/report/results.h"

namespace emosweep {

struct SettingShare {
  std::string name;
  double share = 0;  // Of the variance of the validation score, that it causes alone.
  double std = 0;    // Over the trees.
  double total = 0;  // With its interactions.
};
EMOSWEEP_JSON(SettingShare, name, share, std, total)

struct Importance {
  int configs = 0;
  std::optional<double> explained;
  std::vector<SettingShare> settings;  // The largest first. Empty if it cannot be told.
  std::vector<std::string> notes;
};
EMOSWEEP_JSON(Importance, configs, explained, settings, notes)

// Of the searched settings, and of the variant as one more, by the configs' mean validation scores.
Importance weigh_settings(const SweepResults& sweep);

}  // namespace emosweep
