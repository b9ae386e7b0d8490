#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stop_token>

namespace emosweep {

// Between tries to reach the scheduler. Returns false, at once, if a stop is requested.
inline bool pause_before_retry(const std::stop_token& stop, double seconds = 0.5) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, std::chrono::duration<double>(seconds),
                                         [] { return false; });
  return !stop.stop_requested();
}

}  // namespace emosweep
