#include "worker/agent/standby.h"

#include <algorithm>
#include <utility>

#include "common/base/file.h"

namespace emosweep {
namespace {

// What is set aside for one that waits: a CUDA context, or libtorch's own data.
int cost_mib(Device device) {
  return device == Device::gpu ? 640 : 64;
}

}  // namespace

Command trainer_command(int threads, std::vector<std::string> arguments) {
  return {.program = sibling_program("emosweep-trainer"),
          .arguments = std::move(arguments),
          .environment = {{"OMP_NUM_THREADS", std::to_string(threads)}},
          .prepare = [] { return std::signal(SIGTERM, SIG_IGN) != SIG_ERR; }};
}

Standby::Standby(const Capacity& capacity, int threads)
    : device_(capacity.device),
      threads_(threads),
      waiting_(device_ == Device::gpu ? capacity.units : 1) {
  const int cards = std::ssize(waiting_);
  each_ = std::min({capacity.slots / cards, 4, capacity.memory_mib / 10 / cost_mib(device_)});
  for (int index = 0; index < each_ * cards; ++index) {
    missing_.push_back(index % cards);
  }
  keeper_ = std::jthread(std::bind_front(&Standby::keep, this));
}

int Standby::memory_mib() const {
  return each_ * cost_mib(device_);
}

std::unique_ptr<Child> Standby::take(int card) {
  card = device_ == Device::gpu ? card : 0;
  const std::scoped_lock lock(mutex_);
  for (auto& waiting = waiting_.at(card); !waiting.empty();) {
    std::unique_ptr<Child> oldest = std::move(waiting.front());
    waiting.pop_front();
    missing_.push_back(card);
    taken_.notify_one();
    if (oldest && !oldest->has_ended()) {
      return oldest;
    }
  }
  return nullptr;
}

// One that has died is replaced only when it is wanted, so a trainer that cannot run costs nothing.
void Standby::keep(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (taken_.wait(lock, stop, [&] { return !missing_.empty(); }) && !stop.stop_requested()) {
    const int card = missing_.front();
    missing_.pop_front();
    lock.unlock();
    std::unique_ptr<Child> trainer = start(card);
    lock.lock();
    waiting_[card].push_back(std::move(trainer));
  }
}

std::unique_ptr<Child> Standby::start(int card) const {
  try {
    return std::make_unique<Child>(
        device_ == Device::gpu ? trainer_command(threads_, {"--wait-on", std::to_string(card)})
                               : trainer_command(threads_));
  } catch (const std::exception&) {
    return nullptr;  // The job that starts its own will tell why.
  }
}

}  // namespace emosweep
