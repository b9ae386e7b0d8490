#include "common/files/http_client.h"

#include <cerrno>
#include <chrono>
#include <cstring>
#include <fstream>
#include <mutex>

#include <cpr/session.h>
#include <cpr/util.h>

#include "common/base/environment.h"
#include "common/base/file.h"
#include "common/base/url.h"

namespace emosweep {
namespace {

using namespace std::chrono_literals;

// Ours and Hugging Face's say {"error": "..."}.
std::string explain(const cpr::Response& response, const std::string& body) {
  try {
    return parse_json(body).at("error");
  } catch (const std::exception&) {
    return fmt::format("{} answered {}: {:.200}", response.url.str(), response.status_code, body);
  }
}

// Making one asks for curl's version, which curl writes into a static buffer.
cpr::Session new_session() {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  return {};
}

bool is_success(const cpr::Response& response) {
  return response.status_code / 100 == 2;
}

}  // namespace

class HttpClient::Exchange {
 public:
  Exchange(const HttpClient& client, const std::string& path, const Query& query = {})
      : url_(client.url_) {
    session.SetUrl(url_ + path);
    cpr::Parameters parameters;
    for (const auto& [name, value] : query) {
      parameters.Add({name, value});
    }
    session.SetParameters(parameters);
    if (!client.token_.empty()) {
      session.SetBearer(cpr::Bearer(client.token_));
    }
    // Clusters often name a proxy for everything, which would then see the token.
    session.SetProxies({{"no_proxy", "localhost,127.0.0.1,::1," + proxy_exceptions()}});
    for (const char* variable : {"SSL_CERT_FILE", "CURL_CA_BUNDLE"}) {
      if (const auto bundle = environment_variable(variable)) {
        session.SetSslOptions(cpr::Ssl(cpr::ssl::CaInfo(*bundle)));
      }
    }
    // Or else curl sets and resets the handling of SIGPIPE, for every thread, at each call.
    curl_easy_setopt(session.GetCurlHolder()->handle, CURLOPT_NOSIGNAL, 1L);
    session.SetConnectTimeout(cpr::ConnectTimeout(10s));
    session.SetProgressCallback(
        cpr::ProgressCallback([stop = client.stop_](auto&&...) { return !stop.stop_requested(); }));
  }

  // A transfer that stands still has lost its other end.
  void expect_steady_flow() { session.SetLowSpeed({1, 300s}); }

  void check(const cpr::Response& response, const std::string& body) const {
    if (response.error) {
      throw Unavailable("cannot reach {}: {}", url_, response.error.message);
    }
    if (response.status_code / 100 == 4) {
      throw Refused(response.status_code, explain(response, body));
    }
    if (!is_success(response)) {
      throw Unavailable("{}", explain(response, body));
    }
  }

  Json answer(const cpr::Response& response) const {
    check(response, response.text);
    try {
      return parse_json(response.text);
    } catch (const InputError&) {
      throw Unavailable("{} did not answer with JSON", response.url.str());
    }
  }

  cpr::Session session = new_session();

 private:
  static std::string proxy_exceptions() {
    return environment_variable("no_proxy").value_or(environment_variable("NO_PROXY").value_or(""));
  }

  std::string url_;
};

HttpClient::HttpClient(std::string url, std::string token, std::stop_token stop)
    : url_(without_trailing_slash(std::move(url))),
      token_(std::move(token)),
      stop_(std::move(stop)) {}

Json HttpClient::get(const std::string& path, const Query& query) const {
  Exchange exchange(*this, path, query);
  exchange.expect_steady_flow();
  return exchange.answer(exchange.session.Get());
}

std::string HttpClient::get_text(const std::string& path, const Query& query) const {
  Exchange exchange(*this, path, query);
  exchange.expect_steady_flow();
  cpr::Response response = exchange.session.Get();
  exchange.check(response, response.text);
  return std::move(response.text);
}

Json HttpClient::post(const std::string& path, const std::string& body, const Query& query,
                      const std::map<std::string, std::string>& headers) const {
  Exchange exchange(*this, path, query);
  cpr::Header header(headers.begin(), headers.end());
  header.emplace("Content-Type", "application/json");
  exchange.session.SetHeader(header);
  exchange.session.SetBody(body);
  return exchange.answer(exchange.session.Post());
}

Json HttpClient::remove(const std::string& path) const {
  Exchange exchange(*this, path);
  return exchange.answer(exchange.session.Delete());
}

void HttpClient::download(const std::string& path, const std::filesystem::path& file,
                          const std::function<void(std::uint64_t)>& on_progress) const {
  Exchange exchange(*this, path);
  exchange.expect_steady_flow();
  std::ofstream out(file, std::ios::binary);
  std::uint64_t size = 0;
  const auto write = [&](std::string_view bytes, std::intptr_t) {
    if (on_progress) {
      on_progress(size += bytes.size());
    }
    return static_cast<bool>(out << bytes);
  };
  const cpr::Response response = exchange.session.Download(cpr::WriteCallback(write));
  out.close();
  if (!out) {
    throw Error("cannot write {}: {}", file.string(), std::strerror(errno));
  }
  exchange.check(response, is_success(response) ? "" : read_file(file));
}

Json HttpClient::upload(const std::string& path, const std::filesystem::path& file,
                        const Query& query) const {
  Exchange exchange(*this, path, query);
  exchange.expect_steady_flow();
  std::ifstream in(file, std::ios::binary);
  exchange.session.SetHeader({{"Content-Type", "application/octet-stream"}});
  exchange.session.SetReadCallback(cpr::ReadCallback(
      std::filesystem::file_size(file), [&](char* buffer, std::size_t& size, std::intptr_t) {
        size = in.read(buffer, size).gcount();
        return !in.bad();
      }));
  return exchange.answer(exchange.session.Put());
}

std::string escape_segment(std::string_view text) {
  return std::string(cpr::util::urlEncode(std::string(text)));
}

}  // namespace emosweep
