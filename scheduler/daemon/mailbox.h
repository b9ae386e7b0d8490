#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <iterator>
#include <mutex>
#include <stop_token>
#include <utility>
#include <vector>

namespace emosweep {

// Hands items from any thread to one that takes them in batches.
template <typename T>
class Mailbox {
 public:
  void put(T item) {
    const std::scoped_lock lock(mutex_);
    items_.push_back(std::move(item));
    arrived_.notify_one();
  }

  void put_all(std::vector<T> items) {
    if (!items.empty()) {
      const std::scoped_lock lock(mutex_);
      std::ranges::move(items, std::back_inserter(items_));
      arrived_.notify_one();
    }
  }

  // Waits for at least one, for the stop, or until its patience is at an end.
  std::vector<T> take_all(const std::stop_token& stop,
                          std::chrono::nanoseconds patience = std::chrono::hours(1)) {
    std::unique_lock lock(mutex_);
    arrived_.wait_for(lock, stop, patience, [&] { return !items_.empty(); });
    return std::exchange(items_, {});
  }

 private:
  std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::vector<T> items_;
};

}  // namespace emosweep
