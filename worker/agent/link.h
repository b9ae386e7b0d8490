#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "common/files/http_client.h"
#include "common/protocol/sockets.h"
#include "worker/agent/agent.h"
#include "worker/agent/beacon.h"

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
  Link(const AgentOptions& options, const Identity& identity, const Capacity& capacity);

  bool is_silent() const { return Clock::now() >= heard_ + 3 * beat_; }
  // Whether anything has come since it last joined.
  bool is_answered() const { return !unanswered_port_; }
  // As the last Welcome had it.
  const std::string& history() const { return history_; }
  Clock::duration beat() const { return beat_; }

  // Tries until it has joined, is stopped or `gives_up`, and returns whether it has joined. Throws
  // Refused, or Unavailable if it gives up on a scheduler that it has never heard.
  bool join(const std::stop_token& stop, const std::function<bool()>& gives_up);

  void send(const ToScheduler& message) { socket_.send(message); }
  // As WorkerSocket's.
  std::optional<ToWorker> receive(Clock::time_point until);
  void wake() { socket_.wake(); }

 private:
  HttpClient scheduler_;
  std::string host_;
  std::optional<Beacon> beacon_;
  JoinRequest request_;
  std::string history_;
  WorkerSocket socket_;
  Clock::duration beat_{};
  Clock::time_point heard_;
  std::optional<int> unanswered_port_;
  bool has_ever_heard_ = false;
};

}  // namespace emosweep
