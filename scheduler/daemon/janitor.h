#pragma once

#include <chrono>
#include <functional>
#include <thread>

#include "scheduler/store/depot.h"

namespace emosweep {

// Keeps the disk bounded, and the claim on the database, on a thread of its own until it is
// destroyed. docs/service.md says what is kept.
class Janitor {
 public:
  Janitor(Database& database, Depot& depot, std::chrono::steady_clock::duration period,
          std::function<void()> on_superseded);

 private:
  void forget_what_is_beaten() const;

  Database& database_;
  std::jthread thread_;
};

}  // namespace emosweep
