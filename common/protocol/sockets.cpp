#include "common/protocol/sockets.h"

#include <array>
#include <map>
#include <mutex>
#include <set>
#include <utility>
#include <vector>

#include <sys/eventfd.h>
#include <unistd.h>
#include <zmq.hpp>
#include <zmq_addon.hpp>

#include "common/base/words.h"

namespace emosweep {
namespace {

constexpr std::size_t key_letters = 40;
constexpr std::int64_t max_message_bytes = 16 << 20;

// Lets another thread end a poll.
class Doorbell {
 public:
  Doorbell() = default;
  Doorbell(const Doorbell&) = delete;
  Doorbell& operator=(const Doorbell&) = delete;
  ~Doorbell() { close(descriptor_); }

  void ring() const { eventfd_write(descriptor_, 1); }

  // Returns when the bell has rung, a socket can be read, or the time is up.
  void wait(std::initializer_list<zmq::socket_ref> sockets,
            std::chrono::milliseconds patience) const {
    std::vector<zmq_pollitem_t> items{{nullptr, descriptor_, ZMQ_POLLIN, 0}};
    for (zmq::socket_ref socket : sockets) {
      items.push_back({socket.handle(), 0, ZMQ_POLLIN, 0});
    }
    zmq_poll(items.data(), items.size(), std::max<long>(0, patience.count()));
    eventfd_t ignored = 0;
    eventfd_read(descriptor_, &ignored);
  }

 private:
  int descriptor_ = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
};

zmq::socket_t make_socket(zmq::context_t& context, zmq::socket_type type) {
  zmq::socket_t socket(context, type);
  socket.set(zmq::sockopt::linger, 0);
  socket.set(zmq::sockopt::maxmsgsize, max_message_bytes);
  return socket;
}

std::string endpoint(zmq::socket_t& socket, const std::string& host, int port) {
  const bool is_v6 = host.contains(':');
  socket.set(zmq::sockopt::ipv6, is_v6);
  return is_v6 ? fmt::format("tcp://[{}]:{}", host, port) : fmt::format("tcp://{}:{}", host, port);
}

std::vector<zmq::message_t> take_frames(zmq::socket_t& socket) {
  std::vector<zmq::message_t> frames;
  std::ignore = zmq::recv_multipart(socket, std::back_inserter(frames), zmq::recv_flags::dontwait);
  return frames;
}

void send_frames(zmq::socket_t& socket, std::initializer_list<std::string_view> frames) {
  std::vector<zmq::message_t> messages(frames.begin(), frames.end());
  zmq::send_multipart(socket, messages, zmq::send_flags::dontwait);
}

// What cannot be read counts as lost.
template <typename Message>
std::optional<Message> decode(const zmq::message_t& frame) {
  try {
    return parse_json(frame.to_string_view()).get<Message>();
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

std::string binary_key(const std::string& z85) {
  std::array<std::uint8_t, 32> key{};
  if (z85.size() != key_letters || z85.contains('\0') ||
      zmq_z85_decode(key.data(), z85.c_str()) == nullptr) {
    throw InputError("{} is not a CURVE key in Z85", quote(z85));
  }
  return {key.begin(), key.end()};
}

}  // namespace

void check_public_key(const std::string& key) {
  binary_key(key);
}

KeyPair KeyPair::make() {
  KeyPair keys{std::string(key_letters, '\0'), std::string(key_letters, '\0')};
  invariant(zmq_curve_keypair(keys.public_key.data(), keys.secret_key.data()) == 0,
            "ZeroMQ has CURVE");
  return keys;
}

struct SchedulerSocket::State {
  zmq::context_t context;
  zmq::socket_t doorman = make_socket(context, zmq::socket_type::rep);
  zmq::socket_t router = make_socket(context, zmq::socket_type::router);
  KeyPair keys = KeyPair::make();
  int port = 0;
  Doorbell doorbell;
  std::map<WorkerId, std::string> routes;  // The connection on which each was last heard.

  std::mutex mutex;
  std::map<std::string, WorkerId> admitted;  // By binary key.
  std::set<WorkerId> expelled;
  std::vector<std::pair<WorkerId, std::string>> outgoing;

  // ZeroMQ asks here, by its RFC 27, whether a key may connect.
  void answer_doorman() {
    const auto request = take_frames(doorman);
    if (request.empty()) {
      return;
    }
    const std::scoped_lock lock(mutex);
    const auto found = admitted.find(request.back().to_string());
    const bool known = found != admitted.end();
    send_frames(doorman, {"1.0", request.at(1).to_string_view(), known ? "200" : "400", "",
                          known ? fmt::to_string(found->second) : "", ""});
  }

  void flush() {
    std::unique_lock lock(mutex);
    const auto messages = std::exchange(outgoing, {});
    lock.unlock();
    for (const auto& [worker, text] : messages) {
      if (const auto route = routes.find(worker); route != routes.end()) {
        send_frames(router, {route->second, text});
      }
    }
  }
};

SchedulerSocket::SchedulerSocket(const std::string& address, int port)
    : state_(std::make_unique<State>()) {
  zmq::socket_t& router = state_->router;
  // Until this is bound, CURVE would let in anybody.
  state_->doorman.bind("inproc://zeromq.zap.01");
  router.set(zmq::sockopt::curve_server, true);
  router.set(zmq::sockopt::curve_secretkey, state_->keys.secret_key);
  try {
    router.bind(endpoint(router, address, port));
  } catch (const zmq::error_t& error) {
    throw Error("cannot listen for workers on {} port {}: {}", address, port, error.what());
  }
  const std::string bound = router.get(zmq::sockopt::last_endpoint);
  state_->port = std::stoi(bound.substr(bound.rfind(':') + 1));
}

SchedulerSocket::~SchedulerSocket() = default;

int SchedulerSocket::port() const {
  return state_->port;
}

const std::string& SchedulerSocket::public_key() const {
  return state_->keys.public_key;
}

void SchedulerSocket::admit(const std::string& public_key, WorkerId worker) {
  const std::scoped_lock lock(state_->mutex);
  state_->admitted[binary_key(public_key)] = worker;
  state_->expelled.erase(worker);
}

void SchedulerSocket::expel(WorkerId worker) {
  const std::scoped_lock lock(state_->mutex);
  state_->expelled.insert(worker);
}

void SchedulerSocket::send(WorkerId worker, const ToWorker& message) {
  std::string text = dump_json(message);
  const std::scoped_lock lock(state_->mutex);
  state_->outgoing.emplace_back(worker, std::move(text));
  state_->doorbell.ring();
}

std::optional<SchedulerSocket::Received> SchedulerSocket::receive(
    std::chrono::milliseconds patience) {
  state_->doorbell.wait({state_->doorman, state_->router}, patience);
  state_->answer_doorman();
  state_->flush();
  auto frames = take_frames(state_->router);
  auto message = frames.size() == 2 ? decode<ToScheduler>(frames[1]) : std::nullopt;
  if (!message) {
    return std::nullopt;
  }
  // A peer chooses its routing id, but the doorman chose this.
  const WorkerId worker{std::stoll(frames[1].gets("User-Id"))};
  if (const std::scoped_lock lock(state_->mutex); state_->expelled.contains(worker)) {
    return std::nullopt;
  }
  state_->routes[worker] = frames[0].to_string();
  return Received{worker, std::move(*message)};
}

struct WorkerSocket::State {
  KeyPair keys;
  zmq::context_t context;
  zmq::socket_t dealer = make_socket(context, zmq::socket_type::dealer);
  Doorbell doorbell;
};

WorkerSocket::WorkerSocket(KeyPair keys) : state_(std::make_unique<State>()) {
  state_->keys = std::move(keys);
}

WorkerSocket::~WorkerSocket() = default;

void WorkerSocket::connect(const std::string& host, const Welcome& welcome) {
  zmq::socket_t& dealer = state_->dealer = make_socket(state_->context, zmq::socket_type::dealer);
  dealer.set(zmq::sockopt::curve_serverkey, welcome.public_key);
  dealer.set(zmq::sockopt::curve_publickey, state_->keys.public_key);
  dealer.set(zmq::sockopt::curve_secretkey, state_->keys.secret_key);
  dealer.connect(endpoint(dealer, host, welcome.port));
}

void WorkerSocket::send(const ToScheduler& message) {
  send_frames(state_->dealer, {dump_json(message)});
}

std::optional<ToWorker> WorkerSocket::receive(std::chrono::milliseconds patience) {
  state_->doorbell.wait({state_->dealer}, patience);
  const auto frames = take_frames(state_->dealer);
  return frames.size() == 1 ? decode<ToWorker>(frames[0]) : std::nullopt;
}

void WorkerSocket::wake() {
  state_->doorbell.ring();
}

}  // namespace emosweep
