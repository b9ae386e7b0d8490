#include "worker/agent/agent.h"

#include <algorithm>
#include <list>

#include <spdlog/spdlog.h>

#include "common/base/file.h"
#include "common/base/overloaded.h"
#include "common/base/words.h"
#include "worker/agent/execution.h"
#include "worker/agent/link.h"
#include "worker/agent/slots.h"
#include "worker/agent/trainers.h"

namespace emosweep {
namespace {

using Clock = Link::Clock;

class Agent {
 public:
  Agent(const AgentOptions& options, const Capacity& capacity, const Identity& identity)
      : link_({options.url, options.token}, identity, capacity),
        workshop_{.scheduler = {options.url, options.token},
                  .cache = FileStore(options.cache.value_or(options.folder / "files")),
                  .scratch = options.folder / "attempts",
                  .capacity = capacity,
                  .threads_per_slot = std::max(1, usable_cores() / capacity.slots),
                  .on_news = [this] { link_.wake(); }},
        state_{.incarnation = identity.incarnation} {
    ScratchFolder::remove_leftovers(workshop_.scratch);
  }

  void run(const std::stop_token& stop) {
    const std::stop_callback on_stop(stop, [this] { link_.wake(); });
    while (!stop.stop_requested()) {
      if (link_.is_silent()) {
        link_.join(stop);
        // Nothing old can come over the new connection, and the scheduler may be another.
        state_.version = 0;
        next_beat_ = {};
      }
      speak();
      if (const auto message = link_.receive(next_beat_)) {
        std::visit([this](const auto& held) { hear(held); }, *message);
      }
    }
    leave();
  }

 private:
  void speak() {
    const auto now = Clock::now();
    if (stopping_.remove_if(std::mem_fn(&Execution::is_finished)) > 0 || now >= next_beat_) {
      state_.clearing.clear();
      for (const Execution& execution : stopping_) {
        state_.clearing.insert(execution.placement().slots.begin(),
                               execution.placement().slots.end());
      }
      link_.send(state_);
      next_beat_ = now + link_.beat();
    }
    for (Execution& execution : running_) {
      if (const auto report = execution.outbox().due(now)) {
        link_.send(*report);
      }
    }
  }

  void hear(const Orders& orders) {
    if (orders.incarnation != state_.incarnation || orders.version <= state_.version) {
      return;
    }
    for (auto next = running_.begin(); next != running_.end();) {
      const auto execution = next++;
      if (std::ranges::count(orders.placements, execution->placement()) == 0) {
        execution->stop();
        stopping_.splice(stopping_.end(), running_, execution);
      }
    }
    for (const Placement& placement : orders.placements) {
      if (std::ranges::count(running_, placement, &Execution::placement) == 0) {
        running_.emplace_back(workshop_, placement);
      }
    }
    state_.version = orders.version;
    next_beat_ = {};
  }

  void hear(const Acknowledgement& acknowledgement) {
    for (Execution& execution : running_) {
      if (execution.placement().attempt == acknowledgement.attempt) {
        execution.outbox().acknowledge(acknowledgement.sequence);
      }
    }
  }

  void hear(const Pulse& /*pulse*/) {}

  // Says so, to save the scheduler waiting out the lease.
  void leave() {
    std::ranges::for_each(running_, &Execution::stop);
    running_.clear();
    stopping_.clear();
    state_.leaving = true;
    link_.send(state_);
    for (const auto until = Clock::now() + std::chrono::milliseconds(200); Clock::now() < until;) {
      link_.receive(until);
    }
  }

  Link link_;
  Workshop workshop_;
  Heartbeat state_;
  Clock::time_point next_beat_;
  // An attempt that has ended stays until the orders drop it, so that it is never started twice.
  std::list<Execution> running_;
  std::list<Execution> stopping_;
};

}  // namespace

void run_agent(const AgentOptions& options, const std::stop_token& stop) {
  const FolderLock lock(options.folder);
  Capacity capacity = divide_machine(ask_for_hardware(), usable_cores(), usable_memory_mib(),
                                     options.device, options.slots);
  capacity.memory_mib = options.memory_gib ? *options.memory_gib * 1024 : capacity.memory_mib;
  spdlog::info("lending {} on {} with {:.1f} GiB to {}", count_of(capacity.slots, "slot"),
               name_of(capacity.device), capacity.memory_mib / 1024.0, options.url);
  Agent(options, capacity, Identity::renew(options.folder)).run(stop);
}

}  // namespace emosweep
