#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "common/job/placement.h"
#include "scheduler/store/database.h"

namespace emosweep {

// Whether the rest of emosweep can compute with it: it is finite, and so is a sum of its squares.
bool is_tame(double value);

// Points on their way into curves, in any order. One that is there already is stored only once.
class NewPoints {
 public:
  struct Point {
    std::int64_t step = 0;
    std::int64_t time = 0;
    double value = 0;

    auto operator<=>(const Point&) const = default;
  };
  using Curves = std::map<Attempt, std::map<std::string, std::vector<Point>>>;

  // Of one attempt for each job.
  void add(Attempt attempt, const std::string& name, const Point& point);

  // No other transaction may be adding points to the same jobs.
  void store(Transaction& transaction);

 private:
  Curves tame_;
  Curves wild_;
};

}  // namespace emosweep
