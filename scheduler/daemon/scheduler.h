#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace emosweep {

struct SchedulerOptions {
  std::string database;  // A libpq connection string or URL.
  std::filesystem::path folder;
  std::string host = "127.0.0.1";
  int port = 8470;
  int worker_port = 0;  // 0 takes a free one.
  double lease_seconds = 15;
  std::string tls_cert;  // With a key, the API speaks only HTTPS at `host`.
  std::string tls_key;
  std::string url;  // For sign-in links, if it is not as this machine names itself.
  // Each is made if it is missing, and otherwise only read.
  std::optional<std::filesystem::path> admin_token_file;  // In place of the folder's.
  std::optional<std::filesystem::path> worker_token_file;
};

// The whole service. It keeps `files/` and `admin.token` in its folder, which the caller must have
// locked, and stops on destruction.
class Scheduler {
 public:
  // Takes its ports and loads from the database. `on_failure` is called, from another thread, if it
  // later cannot go on.
  Scheduler(const SchedulerOptions& options, std::function<void(const std::string&)> on_failure);
  ~Scheduler();

  // As users reach it.
  const std::string& url() const;
  // As this machine does: plain HTTP on loopback, which needs no trust in a certificate.
  std::string local_url() const;
  // It signs a browser in for the next day.
  std::string make_admin_link() const;
  const std::string& admin_token() const;
  std::filesystem::path token_file() const;
  std::filesystem::path file_store() const;

  // Until this is called, requests wait.
  void serve();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace emosweep
