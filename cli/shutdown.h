#pragma once

#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>

namespace emosweep::cli {

// Turns Ctrl-C, SIGTERM and SIGHUP into a stop request, so that a command can tidy up. A second
// Ctrl-C ends the process at once. Make it before any other thread.
class Shutdown {
 public:
  Shutdown();
  ~Shutdown();

  std::stop_token token() const { return source_.get_token(); }

  // Requests the stop, from any thread, and makes `wait` throw.
  void fail(const std::string& reason);

  // For the stop.
  void wait();

 private:
  std::stop_source source_;
  std::mutex mutex_;
  std::optional<std::string> failure_;
  std::jthread listener_;
};

}  // namespace emosweep::cli
