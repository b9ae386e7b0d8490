#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <future>
#include <mutex>
#include <stop_token>
#include <thread>
#include <vector>

#include "common/files/http_client.h"
#include "common/protocol/messages.h"

namespace emosweep::cli {

// Workers of one slot each that speak the whole protocol and train nothing. Each has a thread, a
// key and a connection of its own, and fetches every job's assignment. They stop on destruction.
class SimulatedWorkers {
 public:
  // Fills in a train job's next report, once its last is acknowledged. It returns false to leave
  // the job running in silence. It is called from many threads, and may take up to a second.
  using Script = std::function<bool(const Task& task, Report& report)>;

  // `scheduler` is a client of /api/v1.
  SimulatedWorkers(HttpClient scheduler, int count, Script script);
  SimulatedWorkers(const SimulatedWorkers&) = delete;
  SimulatedWorkers& operator=(const SimulatedWorkers&) = delete;
  ~SimulatedWorkers() { stop_.request_stop(); }

  // What the scheduler has confirmed so far.
  struct Totals {
    int workers = 0;
    std::int64_t jobs = 0;  // Train jobs that have ended.
    std::int64_t points = 0;
  };
  // Throws what a worker has failed with.
  Totals totals() const;

 private:
  class Worker;

  HttpClient scheduler_;
  Script script_;
  // They all come from one address, from which the scheduler takes only so many connections.
  std::array<std::mutex, 8> lanes_;
  std::atomic<int> workers_ = 0;
  std::atomic<std::int64_t> jobs_ = 0;
  std::atomic<std::int64_t> points_ = 0;
  std::atomic<bool> has_failed_ = false;
  std::promise<void> failure_;
  std::shared_future<void> first_failure_ = failure_.get_future();
  std::stop_source stop_;
  std::vector<std::jthread> threads_;
};

// Ends the report's job with made-up scores.
void succeed(Report& report);

}  // namespace emosweep::cli
