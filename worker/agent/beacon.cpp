#include "worker/agent/beacon.h"

#include <thread>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/thread_pool.hpp>

namespace emosweep {

namespace asio = boost::asio;
using asio::ip::tcp;

struct Beacon::State {
  explicit State(const std::string& address)
      : acceptor(thread, {asio::ip::make_address(address), 0}), at(acceptor.local_endpoint()) {}

  void greet_next() {
    acceptor.async_accept([this](boost::system::error_code error, tcp::socket caller) {
      if (error) {
        std::this_thread::sleep_for(std::chrono::milliseconds(100));  // Out of descriptors.
      }
      caller.send(asio::buffer(std::string_view("emosweep\n")), 0, error);
      greet_next();
    });
  }

  asio::thread_pool thread{1};
  tcp::acceptor acceptor;
  tcp::endpoint at;
};

Beacon::Beacon(const std::string& address) : state_(std::make_unique<State>(address)) {
  state_->greet_next();
}

Beacon::~Beacon() {
  state_->thread.stop();
  state_->thread.join();
}

Meeting Beacon::place() const {
  return {state_->at.address().to_string(), state_->at.port()};
}

}  // namespace emosweep
