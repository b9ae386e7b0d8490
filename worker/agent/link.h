#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>

#include "common/files/http_client.h"
#include "common/protocol/sockets.h"

namespace emosweep {

// Who a worker is. The same folder is the same worker, in a later incarnation.
struct Identity {
  KeyPair keys;
  std::int64_t incarnation = 0;

  static Identity renew(const std::filesystem::path& folder);
};

// A worker's connection to its scheduler, which it makes anew whenever that falls silent.
class Link {
 public:
  using Clock = std::chrono::steady_clock;

  // Throws InputError unless the scheduler's address is an HTTP URL.
  Link(HttpClient scheduler, const Identity& identity, const Capacity& capacity);

  bool is_silent() const { return Clock::now() >= heard_ + 3 * beat_; }
  Clock::duration beat() const { return beat_; }

  // Tries until it has joined or is stopped. Throws Refused.
  void join(const std::stop_token& stop);

  void send(const ToScheduler& message) { socket_.send(message); }
  // As WorkerSocket's.
  std::optional<ToWorker> receive(Clock::time_point until);
  void wake() { socket_.wake(); }

 private:
  HttpClient scheduler_;
  std::string host_;
  JoinRequest request_;
  WorkerSocket socket_;
  Clock::duration beat_{};
  Clock::time_point heard_;
  std::optional<int> unanswered_port_;
};

}  // namespace emosweep
