#include "worker/agent/agent.h"

#include <algorithm>
#include <map>
#include <set>

#include "common/base/file.h"
#include "common/base/network.h"
#include "common/base/words.h"
#include "common/telemetry/log.h"
#include "worker/agent/execution.h"
#include "worker/agent/link.h"
#include "worker/agent/roster.h"
#include "worker/agent/slots.h"

namespace emosweep {
namespace {

using Clock = Link::Clock;

int threads_per_slot(const Capacity& capacity) {
  return std::max(1, usable_cores() / capacity.slots);
}

class Agent {
 public:
  Agent(const AgentOptions& options, const Capacity& capacity, bool stock_ops, Standby& standby,
        const Identity& identity)
      : idle_seconds_(options.idle_seconds),
        link_(options, identity, capacity),
        workshop_{.scheduler = {options.url, options.token},
                  .cache = options.file_store ? FileCache(*options.file_store, std::nullopt)
                                              : FileCache(options.folder / "files",
                                                          options.lend.cache_gib * (1 << 30)),
                  .scratch = options.folder / "attempts",
                  .capacity = capacity,
                  .threads_per_slot = threads_per_slot(capacity),
                  .stock_ops = stock_ops,
                  .standby = standby,
                  .lend = options.lend,
                  .on_news = [this] { link_.wake(); },
                  .observer = options.observer},
        roster_(identity.incarnation) {
    ScratchFolder::remove_leftovers(workshop_.scratch);
  }

  void run(const std::stop_token& stop) {
    const std::stop_callback on_stop(stop, [this] { link_.wake(); });
    while (!stop.stop_requested()) {
      if (link_.is_silent()) {
        const std::string history = link_.history();
        if (!link_.join(stop, [this] { return has_idled_enough(); })) {
          break;
        }
        if (link_.history() != history) {
          start_afresh();
        }
        roster_.forget_version();
        next_beat_ = {};
      }
      converse();
      if (link_.is_answered() && has_idled_enough()) {
        log_info("leaving after {} s without a job", *idle_seconds_);
        break;
      }
    }
    leave();
  }

 private:
  bool has_idled_enough() const {
    return idle_seconds_ && roster_.is_idle() && idling_.seconds() > *idle_seconds_;
  }

  void converse() {
    const auto now = Clock::now();
    offer_vacated_slots();
    std::erase_if(stopping_, [&](Attempt attempt) {
      if (!executions_.at(attempt).is_finished()) {
        return false;
      }
      executions_.erase(attempt);
      roster_.clear(attempt);
      next_beat_ = {};
      return true;
    });
    if (now >= next_beat_) {
      link_.send(roster_.heartbeat());
      next_beat_ = now + link_.beat();
    }
    for (auto& [attempt, execution] : executions_) {
      if (const auto report = execution.outbox().due(now)) {
        link_.send(*report);
      }
    }
    const bool could_be_idle = roster_.is_idle() && link_.is_answered();
    if (const auto message = link_.receive(next_beat_)) {
      idling_ = could_be_idle ? idling_ : Stopwatch();
      std::visit([this](const auto& held) { hear(held); }, *message);
    }
  }

  // Only so many, or results that the scheduler has no room for would fill this disk too.
  void offer_vacated_slots() {
    for (const auto& [attempt, execution] : executions_) {
      if (execution.has_vacated() && roster_.count_vacated() < workshop_.capacity.slots &&
          roster_.vacate(attempt)) {
        next_beat_ = {};
      }
    }
  }

  void hear(const Orders& orders) {
    const std::int64_t before = roster_.heartbeat().version;
    carry_out(roster_.follow(orders));
    next_beat_ = roster_.heartbeat().version == before ? next_beat_ : Clock::time_point();
  }

  void hear(const Acknowledgement& acknowledgement) {
    if (const auto found = executions_.find(acknowledgement.attempt); found != executions_.end()) {
      found->second.outbox().acknowledge(acknowledgement.sequence);
    }
  }

  void hear(const Pulse& /*pulse*/) {}

  void carry_out(const Roster::Actions& actions) {
    for (const Attempt attempt : actions.stop) {
      executions_.at(attempt).stop();
      stopping_.insert(attempt);
    }
    for (const Placement& placement : actions.start) {
      executions_.try_emplace(placement.attempt, workshop_, placement);
    }
    for (const Attempt attempt : actions.yield) {
      executions_.at(attempt).yield();
    }
  }

  void kill_all() {
    for (auto& entry : executions_) {
      entry.second.stop();
    }
    executions_.clear();
    stopping_.clear();
  }

  // A restored server numbers attempts from where its backup was, so it must hear of none of ours.
  void start_afresh() {
    if (!executions_.empty()) {
      log_warn("the scheduler has been restored or replaced, so all running jobs are dropped");
    }
    kill_all();
    roster_ = Roster(roster_.heartbeat().incarnation);
  }

  // Stays for its jobs' checkpoints, and then says that it has gone, to save the scheduler waiting
  // out the lease.
  void leave() {
    carry_out(roster_.leave());
    next_beat_ = {};
    if (!roster_.is_idle()) {
      log_info("taking checkpoints; another Ctrl-C does not wait for them");
    }
    for (const Stopwatch leaving; !roster_.is_idle() && !link_.is_silent() &&
                                  leaving.seconds() < workshop_.lend.hang_seconds;) {
      converse();
    }
    kill_all();
    Heartbeat last = roster_.heartbeat();
    last.presence = Presence::gone;
    link_.send(last);
    for (const auto until = Clock::now() + std::chrono::milliseconds(200); Clock::now() < until;) {
      link_.receive(until);
    }
  }

  std::optional<double> idle_seconds_;
  Stopwatch idling_;
  Link link_;
  Workshop workshop_;
  Roster roster_;
  Clock::time_point next_beat_;
  std::map<Attempt, Execution> executions_;
  std::set<Attempt> stopping_;
};

}  // namespace

void run_agent(const AgentOptions& options, const std::stop_token& stop) {
  const LendOptions& lend = options.lend;
  if (lend.advertise) {
    interface_of(*lend.advertise);
  }
  const FolderLock lock(options.folder);
  const Hardware hardware = ask_for_hardware();
  const auto device =
      lend.device == "auto" ? std::nullopt : std::optional(parse_enum<Device>(lend.device));
  Capacity capacity =
      divide_machine(hardware, usable_cores(), usable_memory_mib(), device, lend.slots);
  if (const auto why = explain_unused_gpu(hardware); why && !device) {
    log_error("THE GPU IS NOT USED, and jobs will train on the CPU: {}", why->text());
  }
  const auto doubt = capacity.device == Device::gpu ? check_gpu_kernels() : std::nullopt;
  if (doubt) {
    log_error("{}", *doubt);
  }
  Standby standby(capacity, threads_per_slot(capacity));
  capacity.memory_mib =
      lend.memory_gib ? *lend.memory_gib * 1024 : capacity.memory_mib - standby.memory_mib();
  capacity.spans = lend.advertise.has_value();
  log_info("lending {} on {} with {:.1f} GiB to {}", count_of(capacity.slots, "slot"),
           name_of(capacity.device), capacity.memory_mib / 1024.0, options.url);
  Agent(options, capacity, doubt.has_value(), standby, Identity::renew(options.folder)).run(stop);
}

}  // namespace emosweep
