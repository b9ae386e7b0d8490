#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "common/protocol/messages.h"

// The two ends of the ZeroMQ link, encrypted and authenticated with CURVE. Sending never blocks,
// and drops what cannot be delivered.

namespace emosweep {

// In Z85.
struct KeyPair {
  std::string public_key;
  std::string secret_key;

  static KeyPair make();
};
EMOSWEEP_JSON(KeyPair, public_key, secret_key)

// Throws InputError.
void check_public_key(const std::string& key);

// One thread calls `receive`, which also does the sending. The rest is for any thread.
class SchedulerSocket {
 public:
  struct Received {
    WorkerId worker;
    ToScheduler message;
  };

  // Port 0 takes a free one. Throws Error if it cannot listen.
  SchedulerSocket(const std::string& address, int port);
  ~SchedulerSocket();

  int port() const;
  const std::string& public_key() const;

  // No other key can connect.
  void admit(const std::string& public_key, WorkerId worker);
  // It is not heard again until it is admitted anew.
  void expel(WorkerId worker);

  void send(WorkerId worker, const ToWorker& message);

  // May come back early with nothing.
  std::optional<Received> receive(std::chrono::milliseconds patience);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// For one thread, but for `wake`.
class WorkerSocket {
 public:
  explicit WorkerSocket(KeyPair keys);
  ~WorkerSocket();

  // Drops the last connection, with all that was under way on it.
  void connect(const std::string& host, const Welcome& welcome);

  void send(const ToScheduler& message);

  // Comes back early, with nothing, after `wake`.
  std::optional<ToWorker> receive(std::chrono::milliseconds patience);
  void wake();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace emosweep
