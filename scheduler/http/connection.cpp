#include "scheduler/http/connection.h"

#include <array>
#include <chrono>
#include <fstream>
#include <sstream>
#include <utility>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/asio/as_tuple.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/scope/scope_exit.hpp>
#include <boost/url/parse.hpp>

#include "common/base/file.h"
#include "common/base/stopwatch.h"
#include "common/telemetry/log.h"
#include "common/telemetry/meters.h"

namespace emosweep {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using asio::awaitable;
using asio::ip::tcp;
using namespace std::chrono_literals;

constexpr std::size_t chunk_bytes = 1 << 16;

using Parser = http::request_parser<http::buffer_body>;
using Head = http::response<http::empty_body>;

Request read_head(const Parser::value_type& head) {
  const auto target = boost::urls::parse_origin_form(head.target());
  if (!target) {
    throw InputError("the request's path or query is not valid in a URL");
  }
  Request request{.method = head.method() == http::verb::head ? "GET" : head.method_string()};
  request.segments.assign(target->segments().begin(), target->segments().end());
  for (const auto& parameter : target->params(boost::urls::encoding_opts(/*space_as_plus=*/true))) {
    request.query.emplace(parameter.key, parameter.value);
  }
  for (const auto& field : head) {
    request.headers[boost::to_lower_copy(std::string(field.name_string()))] = field.value();
  }
  return request;
}

// Call it in a `catch`. A broken connection gets no answer.
Response explain_failure(const Request& request, const Explainer& explainer) {
  const auto answer = [&](int status, const std::exception& error) {
    if (status >= 500) {
      log_error("a request failed: {}", error.what());
    }
    return Response{explainer ? explainer(request, status, error) : Json{{"error", error.what()}},
                    status};
  };
  try {
    throw;
  } catch (const boost::system::system_error& error) {
    if (error.code().category() != make_error_code(http::error::bad_method).category() ||
        error.code() == http::error::end_of_stream) {
      throw;
    }
    return answer(400, Error("not valid HTTP: {}", error.code().message()));
  } catch (const HttpError& error) {
    Response response = answer(error.status, error);
    response.headers = error.headers;
    return response;
  } catch (const InputError& error) {
    return answer(400, error);
  } catch (const std::exception& error) {
    return answer(500, error);
  }
}

Head make_head(const Response& response) {
  constexpr std::array usual_media_types{"application/json", "application/octet-stream",
                                         "text/plain; charset=utf-8"};
  Head head(http::int_to_status(response.status), 11);
  head.set(http::field::content_type, response.media_type.empty()
                                          ? usual_media_types.at(response.content.index())
                                          : response.media_type);
  head.set(http::field::cache_control, "no-store");
  head.set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'; sandbox");
  head.set("Cross-Origin-Resource-Policy", "same-origin");
  head.set("Referrer-Policy", "same-origin");
  head.set("X-Content-Type-Options", "nosniff");
  if (head.result() == http::status::unauthorized) {
    head.set(http::field::www_authenticate, "Bearer");
  }
  for (const auto& [name, value] : response.headers) {
    head.set(name, value);
  }
  return head;
}

// Takes the response's text.
std::unique_ptr<std::istream> open_body(Response& response) {
  if (const auto* path = std::get_if<std::filesystem::path>(&response.content)) {
    auto file = std::make_unique<std::ifstream>(*path, std::ios::binary);
    if (!*file) {
      throw Error("cannot open {}", path->string());
    }
    return file;
  }
  auto* text = std::get_if<Text>(&response.content);
  return std::make_unique<std::istringstream>(
      text != nullptr ? std::move(text->bytes) : dump_json(std::get<Json>(response.content)));
}

// What a request has cost, less the time for its bytes to come and go.
struct Effort {
  std::string_view operation = "refused";
  double seconds = 0;
};

template <typename Stream>
class Connection {
 public:
  Connection(Stream stream, Site& site) : stream_(std::move(stream)), site_(site) {
    wire().socket().set_option(tcp::no_delay(true));
    buffer_.reserve(chunk_bytes);
  }

  awaitable<void> run() {
    if constexpr (!std::is_same_v<Stream, beast::tcp_stream>) {
      wire().expires_after(site_.limits.for_a_head);
      co_await stream_.async_handshake(asio::ssl::stream_base::server);
    }
    for (bool stays = true; stays;) {
      Parser parser;
      parser.body_limit(std::numeric_limits<std::uint64_t>::max());
      Request request;
      Response response;
      effort_ = {};
      try {
        response = co_await answer(parser, request);
      } catch (...) {
        response = explain_failure(request, site_.explainer);
      }
      count_request(effort_.operation, response.status, effort_.seconds);
      log_debug("{} was answered with {} in {:.1f} ms", effort_.operation, response.status,
                1000 * effort_.seconds);
      stays = parser.is_done() && parser.keep_alive();
      co_await send(response, stays, parser.get().method() != http::verb::head);
    }
    // Closing with a body unread would reset the connection before the client has read the answer.
    wire().socket().shutdown(tcp::socket::shutdown_send);
    wire().expires_after(2s);
    while (true) {
      co_await wire().async_read_some(asio::buffer(chunk_));
    }
  }

 private:
  awaitable<Response> answer(Parser& parser, Request& request) {
    wire().expires_after(site_.limits.for_a_head);
    co_await http::async_read_header(stream_, buffer_, parser);
    request = read_head(parser.get());
    request.is_from_loopback = wire().socket().remote_endpoint().address().is_loopback();
    Endpoint endpoint;
    co_await in_pool([&] { endpoint = site_.router(request); });
    effort_.operation = endpoint.name;

    std::optional<ScratchFolder> scratch;
    std::ofstream file;
    std::ostringstream text;
    if (endpoint.streams) {
      request.upload = scratch.emplace(site_.scratch) / "upload";
      file.open(request.upload, std::ios::binary);
    }
    std::ostream& body = endpoint.streams ? static_cast<std::ostream&>(file) : text;
    co_await receive_body(parser, endpoint.max_body_bytes, body);
    request.body = std::move(text).str();

    Response response;
    co_await in_pool([&] { response = endpoint.answer(request); });
    co_return response;
  }

  awaitable<void> receive_body(Parser& parser, std::uint64_t limit, std::ostream& out) {
    const auto check_size = [&](std::uint64_t bytes) {
      if (bytes > limit) {
        throw HttpError(413, "the body of this request has at most {} bytes", limit);
      }
    };
    check_size(parser.content_length().value_or(0));
    if (beast::iequals(parser.get()[http::field::expect], "100-continue")) {
      co_await asio::async_write(stream_,
                                 asio::buffer(std::string_view("HTTP/1.1 100 Continue\r\n\r\n")));
    }
    for (std::uint64_t total = 0; !parser.is_done();) {
      auto& room = parser.get().body() = {chunk_.data(), chunk_.size()};
      wire().expires_after(site_.limits.for_a_piece);
      const auto [error, ignored] =
          co_await http::async_read(stream_, buffer_, parser, asio::as_tuple);
      if (error && error != http::error::need_buffer) {
        throw boost::system::system_error(error);
      }
      const std::size_t size = chunk_.size() - room.size;
      check_size(total += size);
      out.write(chunk_.data(), size);
    }
    if (!out.flush()) {
      throw Error("cannot store the request's body: {}", std::strerror(errno));
    }
  }

  awaitable<void> send(Response& response, bool stays, bool with_body) {
    Head head = make_head(response);
    head.keep_alive(stays);
    const std::unique_ptr<std::istream> body = open_body(response);
    head.content_length(std::streamoff{body->seekg(0, std::ios::end).tellg()});
    body->seekg(0, with_body ? std::ios::beg : std::ios::end);
    wire().expires_after(site_.limits.for_a_piece);
    co_await http::async_write(stream_, head);
    while (const std::size_t size = body->read(chunk_.data(), std::ssize(chunk_)).gcount()) {
      wire().expires_after(site_.limits.for_a_piece);
      co_await asio::async_write(stream_, asio::buffer(chunk_.data(), size));
    }
  }

  awaitable<void> in_pool(std::function<void()> work) {
    const auto task = [&]() -> awaitable<void> { co_return work(); };
    const Stopwatch stopwatch;
    const boost::scope::scope_exit count([&] { effort_.seconds += stopwatch.seconds(); });
    co_await asio::co_spawn(site_.pool, task);
  }

  beast::tcp_stream& wire() { return beast::get_lowest_layer(stream_); }

  Stream stream_;
  Site& site_;
  Effort effort_;
  beast::flat_buffer buffer_;
  std::vector<char> chunk_ = std::vector<char>(chunk_bytes);
};

}  // namespace

awaitable<void> converse(tcp::socket socket, Site& site) {
  if (site.tls) {
    Connection connection(asio::ssl::stream<beast::tcp_stream>(std::move(socket), *site.tls), site);
    co_await connection.run();
  } else {
    Connection connection(beast::tcp_stream(std::move(socket)), site);
    co_await connection.run();
  }
}

}  // namespace emosweep
