#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/base/json.h"

namespace emosweep {

struct Request {
  std::string method;
  std::vector<std::string> segments;  // Of the path, decoded.
  std::multimap<std::string, std::string> query;
  std::map<std::string, std::string> headers;  // By lower-case name.
  bool is_from_loopback = false;
  std::string body;
  std::filesystem::path upload;  // In place of `body`, if the endpoint streams.

  std::optional<std::string> header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? std::nullopt : std::optional(found->second);
  }
};

struct Response {
  std::variant<Json, std::filesystem::path> content;
  int status = 200;
};

// Is answered with its status and {"error": message}. An InputError is 400, and any other is 500.
class HttpError : public Error {
 public:
  template <typename... Args>
  HttpError(int code, fmt::format_string<Args...> format, Args&&... args)
      : Error(format, std::forward<Args>(args)...), status(code) {}

  int status;
};

struct Endpoint {
  std::uint64_t max_body_bytes = 0;
  bool streams = false;
  std::function<Response(const Request&)> answer;
};

// Sees a request before its body is read, and throws to refuse it. It and the endpoint may block.
using Router = std::function<Endpoint(const Request&)>;

}  // namespace emosweep
