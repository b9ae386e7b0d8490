#pragma once

#include <filesystem>
#include <functional>
#include <future>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "common/base/file.h"
#include "common/files/http_client.h"
#include "common/process/child.h"

namespace emosweep::cli {

// `emosweep up --slots 0` for a benchmark, in a process of its own so that its start and its memory
// can be measured. It has a small made-up dataset, and stops on destruction.
class BenchServer {
 public:
  // Without a folder it takes a scratch one. Its calls throw soon after the stop.
  BenchServer(const std::optional<std::filesystem::path>& folder, std::stop_token stop);
  BenchServer(const BenchServer&) = delete;
  BenchServer& operator=(const BenchServer&) = delete;
  ~BenchServer();

  double start_seconds() const { return start_seconds_; }
  // The scheduler's, by its name in /proc/PID/status, such as VmRSS.
  double memory_mb(std::string_view name) const;

  // Its paths start with `root`.
  HttpClient client(const std::string& root = "/api/v1") const;
  // Runs a command of the CLI as its admin. Throws if it fails.
  void run(std::vector<std::string> words) const;

  // Jobs that each have a config of their own, with five settings drawn, and wait for one encode
  // job. Returns the sweep's path.
  std::string submit(const std::string& name, int jobs, int seed = 1) const;
  void wait_until(const std::function<bool()>& holds) const;
  // Throws unless all of its jobs succeed.
  void wait_for_sweep(const std::string& path) const;

 private:
  Command command(std::vector<std::string> words) const;
  void add_dataset() const;

  std::stop_token stop_;
  ScratchFolder scratch_;
  std::optional<Child> up_;
  std::promise<std::string> announcement_;
  std::future<void> ending_;
  std::string url_;
  std::string token_;
  double start_seconds_ = 0;
};

}  // namespace emosweep::cli
