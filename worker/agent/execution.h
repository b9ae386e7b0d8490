#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <thread>

#include "common/files/file_store.h"
#include "common/files/http_client.h"
#include "worker/agent/outbox.h"

namespace emosweep {

// What a worker's attempts share.
struct Workshop {
  HttpClient scheduler;
  FileStore cache;
  std::filesystem::path scratch;  // On the cache's file system.
  Capacity capacity;
  int threads_per_slot = 1;
  std::function<void()> on_news;  // An outbox has more in it, or an execution has finished.
};

// One attempt, on a thread of its own: fetches its inputs, runs its ranks, uploads its outputs. It
// waits out a scheduler that cannot be reached. Destruction stops it and waits.
class Execution {
 public:
  Execution(const Workshop& workshop, Placement placement);

  const Placement& placement() const { return placement_; }
  Outbox& outbox() { return outbox_; }

  // Kills its processes. It then reports no ending.
  void stop() { thread_.request_stop(); }
  bool is_finished() const { return finished_; }

 private:
  void run(const std::stop_token& stop);
  Ending carry_out(const std::stop_token& stop);
  void persist(const std::stop_token& stop, const std::function<void(const HttpClient&)>& request);
  void post(const auto& news);

  const Workshop& workshop_;
  Placement placement_;
  Outbox outbox_;
  std::atomic<bool> finished_ = false;
  std::jthread thread_;
};

}  // namespace emosweep
