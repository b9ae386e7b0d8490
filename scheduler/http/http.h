#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/base/json.h"

namespace emosweep {

struct Request {
  std::string method;                 // GET, if it was HEAD.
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

using Headers = std::map<std::string, std::string>;

struct Text {
  std::string bytes;
};

// Unless its `headers` say otherwise, a browser neither keeps it nor runs it as a page.
struct Response {
  std::variant<Json, std::filesystem::path, Text> content;
  int status = 200;
  std::string media_type;  // If empty, that of JSON, of bytes or of plain text.
  Headers headers;
  std::shared_ptr<const void>
      owner;  // Of the file, such as a ScratchFolder. Kept until it is sent.
};

Response text_response(std::string text, std::string media_type);
Response file_response(std::filesystem::path file, std::string media_type = "");
// Has a browser save it under that name, which may be any text.
Response as_download(Response response, std::string_view name);

// Is answered with its status. An InputError is 400, and any other is 500.
class HttpError : public Error {
 public:
  template <typename... Args>
  HttpError(int code, fmt::format_string<Args...> format, Args&&... args)
      : Error(format, std::forward<Args>(args)...), status(code) {}

  int status;
  Headers headers;
};

struct Endpoint {
  std::uint64_t max_body_bytes = 0;
  bool streams = false;
  std::function<Response(const Request&)> answer;
  std::string_view name = "other";  // For metrics and logs. It lasts as long as the program.
};

// Sees a request before its body is read, and throws to refuse it. It and the endpoint may block.
using Router = std::function<Endpoint(const Request&)>;

// The body of the answer to a request that has failed. The request is empty if it was not HTTP.
using Explainer = std::function<Json(const Request&, int status, const std::exception&)>;

}  // namespace emosweep
