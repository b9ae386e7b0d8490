#pragma once

#include <chrono>
#include <functional>
#include <thread>

#include "scheduler/store/depot.h"
#include "scheduler/store/server_folder.h"

namespace emosweep {

// Keeps the disk bounded, and the claim on the database, on a thread of its own until it is
// destroyed. docs/service.md says what is kept.
class Janitor {
 public:
  Janitor(Database& database, Depot& depot, const ServerFolder& folder,
          std::chrono::steady_clock::duration period, std::function<void()> on_superseded);

 private:
  void run(const std::stop_token& stop);
  void forget_what_is_beaten() const;
  // Those of a backup that was killed.
  void drop_abandoned_pins() const;

  Database& database_;
  Depot& depot_;
  std::filesystem::path pins_;
  std::chrono::steady_clock::duration period_;
  std::function<void()> on_superseded_;
  std::jthread thread_;
};

}  // namespace emosweep
