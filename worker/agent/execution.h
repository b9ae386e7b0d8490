#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <thread>

#include "common/base/stopwatch.h"
#include "common/files/http_client.h"
#include "worker/agent/agent.h"
#include "worker/agent/file_cache.h"
#include "worker/agent/outbox.h"
#include "worker/agent/standby.h"
#include "worker/agent/trainers.h"

namespace emosweep {

// What a worker's attempts share.
struct Workshop {
  HttpClient scheduler;
  FileCache cache;
  std::filesystem::path scratch;  // On the cache's file system.
  Capacity capacity;
  int threads_per_slot = 1;
  bool stock_ops = false;
  Standby& standby;
  LendOptions lend;
  std::function<void()> on_news;  // An outbox has more in it, or an execution has changed state.
  TrainerObserver observer;
};

// A worker's part of one attempt, on a thread of its own: fetches its inputs, runs its ranks,
// uploads their checkpoints and outputs. It waits out a scheduler that cannot be reached.
// Destruction stops it and waits.
class Execution {
 public:
  Execution(Workshop& workshop, Placement placement);

  Outbox& outbox() { return outbox_; }

  // It takes a checkpoint, and reports that it has yielded.
  void yield() { hurry_.request_stop(); }
  // Kills its processes. It then reports no ending.
  void stop() { thread_.request_stop(); }
  // Its processes are gone, and another job may have its slots while its files go up.
  bool has_vacated() const { return has_vacated_; }
  bool is_finished() const { return finished_; }

 private:
  void run(const std::stop_token& stop);
  std::optional<Ending> carry_out(const std::stop_token& stop);
  RankJob prepare(const std::filesystem::path& folder);
  std::optional<Outcome> train(const RankJob& job, const std::stop_token& stop);
  void upload_checkpoint(const std::stop_token& stop, const std::filesystem::path& file);
  Digest upload(const std::stop_token& stop, const std::filesystem::path& file,
                Seconds patience = Seconds::max());
  void persist(const std::stop_token& stop, const std::function<void(const HttpClient&)>& request,
               Seconds patience = Seconds::max());
  void post(const auto& news);

  Workshop& workshop_;
  Placement placement_;
  Outbox outbox_;
  std::stop_source hurry_;  // On `yield` and on `stop`.
  std::atomic<bool> is_uploading_ = false;
  std::atomic<bool> has_advanced_ = false;
  std::atomic<bool> has_vacated_ = false;
  std::atomic<bool> finished_ = false;
  std::jthread thread_;
};

}  // namespace emosweep
