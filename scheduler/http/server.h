#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "scheduler/http/http.h"

namespace emosweep {

// PEM files.
struct Tls {
  std::filesystem::path certificate_chain;
  std::filesystem::path key;
};

struct HttpLimits {
  int connections = 900;  // Below the usual limit on open files.
  int connections_from_an_address = 300;
  // For the handshake and for a request's head; and for each 64 KiB of a body, so that a large
  // transfer may take as long as it keeps moving.
  std::chrono::milliseconds for_a_head{10'000};
  std::chrono::milliseconds for_a_piece{60'000};
};

// HTTP/1.1. One thread moves bytes, and a pool runs the router and its endpoints.
class HttpServer {
 public:
  // Takes the port, or a free one for 0, but answers nobody yet. Throws InputError.
  HttpServer(const std::string& host, int port, const std::optional<Tls>& tls = {},
             const HttpLimits& limits = {});
  // Waits for the endpoints that are running.
  ~HttpServer();

  // The host as an IP address.
  std::string address() const;
  int port() const;
  bool is_loopback() const;
  // In Unix seconds, if it serves TLS.
  std::optional<std::int64_t> certificate_expires_at() const;

  // Streamed bodies are kept under `scratch` while their request lasts. With no explainer, a
  // failure is answered as {"error": message}.
  void serve(Router router, const std::filesystem::path& scratch, Explainer explainer = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace emosweep
