#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "scheduler/api/http.h"

namespace emosweep {

// HTTP/1.1. One thread moves bytes, and a pool runs the router and its endpoints.
class HttpServer {
 public:
  // Takes the port, or a free one for 0, but answers nobody yet. Throws InputError.
  HttpServer(const std::string& host, int port);
  // Waits for the endpoints that are running.
  ~HttpServer();

  // The host as an IP address.
  std::string address() const;
  int port() const;
  bool is_loopback() const;

  // Streamed bodies are kept under `scratch` while their request lasts.
  void serve(Router router, const std::filesystem::path& scratch);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace emosweep
