#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/base/json.h"

namespace emosweep {

// No whole answer came, or the server failed. Trying again may work.
class Unavailable : public Error {
 public:
  using Error::Error;
};

// The server answered with a status from 400 to 499.
class Refused : public InputError {
 public:
  Refused(int code, std::string_view message) : InputError("{}", message), status(code) {}

  int status;
};

using Query = std::vector<std::pair<std::string, std::string>>;

// Requests to one server, with a Bearer token unless that is empty. Calls block, and throw Refused
// or Unavailable; they also throw Unavailable soon after a stop is requested.
class HttpClient {
 public:
  HttpClient(std::string url, std::string token, std::stop_token stop = {});

  const std::string& url() const { return url_; }
  HttpClient stoppable_by(const std::stop_token& stop) const { return {url_, token_, stop}; }

  Json get(const std::string& path, const Query& query = {}) const;
  std::string get_text(const std::string& path, const Query& query = {}) const;
  Json post(const std::string& path, const std::string& body, const Query& query = {},
            const std::map<std::string, std::string>& headers = {}) const;
  Json remove(const std::string& path) const;

  // Both stream. `on_progress` is told the bytes that have come so far.
  void download(const std::string& path, const std::filesystem::path& file,
                const std::function<void(std::uint64_t)>& on_progress = {}) const;
  Json upload(const std::string& path, const std::filesystem::path& file,
              const Query& query = {}) const;

 private:
  class Exchange;

  std::string url_;
  std::string token_;
  std::stop_token stop_;
};

// Makes text one segment of a URL's path.
std::string escape_segment(std::string_view text);

}  // namespace emosweep
