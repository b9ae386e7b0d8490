#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <string>

#include "common/protocol/messages.h"

namespace emosweep {

// What an attempt has yet to get to the scheduler. For any number of threads.
class Outbox {
 public:
  using Time = std::chrono::steady_clock::time_point;

  explicit Outbox(Attempt attempt) : attempt_(attempt) {}

  void add(const Progressed& progress);
  void add(const Measured& point);
  // While a great many lines wait, the oldest are dropped.
  void add(std::string line);
  void add(const Platform& platform);
  void add(const Meeting& meeting);
  void add(const Digest& checkpoint);
  // The last to be added.
  void add(Ending ending);

  // The next report if the last was acknowledged, or the last again if that is overdue.
  std::optional<Report> due(Time now);
  void acknowledge(std::int64_t sequence);

 private:
  Attempt attempt_;
  std::mutex mutex_;
  std::optional<double> progress_;
  std::deque<Measured> points_;
  std::deque<std::string> lines_;
  std::optional<Platform> platform_;
  std::optional<Meeting> meeting_;
  std::optional<Digest> checkpoint_;
  std::optional<Ending> ending_;
  std::int64_t sequence_ = 0;
  std::optional<Report> under_way_;
  Time resend_at_;
};

}  // namespace emosweep
