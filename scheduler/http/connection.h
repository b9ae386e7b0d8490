#pragma once

#include <boost/asio/awaitable.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/context.hpp>
#include <boost/asio/thread_pool.hpp>

#include "scheduler/http/server.h"

namespace emosweep {

// What a server's connections share.
struct Site {
  static constexpr int endpoint_threads = 16;

  Router router;
  Explainer explainer;
  std::filesystem::path scratch;
  HttpLimits limits;
  std::optional<boost::asio::ssl::context> tls;
  boost::asio::thread_pool pool{endpoint_threads};
};

// Answers the client's requests. It ends by throwing, once the connection has closed or broken.
boost::asio::awaitable<void> converse(boost::asio::ip::tcp::socket socket, Site& site);

}  // namespace emosweep
