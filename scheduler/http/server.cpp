#include "scheduler/http/server.h"

#include <map>
#include <thread>
#include <utility>

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/steady_timer.hpp>

#include "scheduler/http/connection.h"

namespace emosweep {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using namespace std::chrono_literals;

asio::ssl::context load(const Tls& tls) {
  asio::ssl::context context(asio::ssl::context::tls_server);
  SSL_CTX_set_min_proto_version(context.native_handle(), TLS1_2_VERSION);
  try {
    context.use_certificate_chain_file(tls.certificate_chain);
    context.use_private_key_file(tls.key, asio::ssl::context::pem);
  } catch (const boost::system::system_error& error) {
    throw InputError("cannot serve TLS with {} and {}: {}", tls.certificate_chain.string(),
                     tls.key.string(), error.code().message());
  }
  return context;
}

}  // namespace

struct HttpServer::State {
  asio::awaitable<void> accept_all() {
    asio::steady_timer pause(context);
    while (true) {
      tcp::socket socket(context);
      tcp::endpoint peer;
      const auto [error] = co_await acceptor.async_accept(socket, peer, asio::as_tuple);
      if (error) {
        // Out of descriptors, most likely, which passes as connections close.
        pause.expires_after(100ms);
        co_await pause.async_wait();
      } else {
        admit(std::move(socket), peer.address());
      }
    }
  }

  // One that is past a limit is closed.
  void admit(tcp::socket socket, const asio::ip::address& peer) {
    if (connections >= site.limits.connections ||
        by_peer[peer] >= site.limits.connections_from_an_address) {
      return;
    }
    ++connections;
    ++by_peer[peer];
    asio::co_spawn(context, converse(std::move(socket), site),
                   [this, peer](const std::exception_ptr&) {
                     --connections;
                     if (--by_peer[peer] == 0) {
                       by_peer.erase(peer);
                     }
                   });
  }

  asio::io_context context{1};
  Site site;
  tcp::acceptor acceptor{context};
  int connections = 0;
  std::map<asio::ip::address, int> by_peer;
  std::jthread thread;
};

HttpServer::HttpServer(const std::string& host, int port, const std::optional<Tls>& tls,
                       const HttpLimits& limits)
    : state_(std::make_unique<State>()) {
  state_->site.limits = limits;
  if (tls) {
    state_->site.tls = load(*tls);
  }
  try {
    const auto found = tcp::resolver(state_->context).resolve(host, std::to_string(port));
    state_->acceptor = tcp::acceptor(state_->context, found.begin()->endpoint());
  } catch (const boost::system::system_error& error) {
    throw InputError("cannot listen on {} port {}: {}", host, port, error.code().message());
  }
}

HttpServer::~HttpServer() {
  state_->context.stop();
  state_->thread = {};
  state_->site.pool.join();
}

std::string HttpServer::address() const {
  return state_->acceptor.local_endpoint().address().to_string();
}

int HttpServer::port() const {
  return state_->acceptor.local_endpoint().port();
}

bool HttpServer::is_loopback() const {
  return state_->acceptor.local_endpoint().address().is_loopback();
}

std::optional<std::int64_t> HttpServer::certificate_expires_at() const {
  if (!state_->site.tls) {
    return std::nullopt;
  }
  const X509* certificate = SSL_CTX_get0_certificate(state_->site.tls->native_handle());
  std::tm time{};
  ASN1_TIME_to_tm(X509_get0_notAfter(certificate), &time);
  return timegm(&time);
}

void HttpServer::serve(Router router, const std::filesystem::path& scratch, Explainer explainer) {
  state_->site.router = std::move(router);
  state_->site.explainer = std::move(explainer);
  state_->site.scratch = scratch;
  asio::co_spawn(state_->context, state_->accept_all(), asio::detached);
  state_->thread = std::jthread([this] { state_->context.run(); });
}

}  // namespace emosweep
