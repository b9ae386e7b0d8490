#pragma once

#include <string>
#include <vector>

#include "scheduler/report/report.h"

// Made-up sweeps, as the API would load them.

namespace emosweep {

// A config, with a validation and a test score for each seed that succeeded.
struct Tried {
  std::string variant;
  Settings settings;
  std::vector<double> validation;
  std::vector<double> test;
  std::vector<std::string> other_seeds;  // Their states.
  std::string model = "emotionic";
};

inline Settings rate(double lr) {
  return {{{"lr", lr}}};
}

// On "talk", by weighted F1. Its jobs have the ids from 1000 × `id` + 1, in the order given.
SweepResults a_sweep(const std::vector<Tried>& configs, int id = 0);

// Puts the sweep on a dataset of these labels, and gives its jobs analyses of seeded predictions.
void put_on_dataset(SweepResults& sweep, const std::vector<std::string>& labels,
                    const std::optional<std::string>& benchmark = std::nullopt);

}  // namespace emosweep
