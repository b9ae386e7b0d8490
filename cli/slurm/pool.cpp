#include "cli/slurm/pool.h"

#include <algorithm>
#include <fstream>
#include <ranges>
#include <thread>
#include <utility>

#include <fmt/ranges.h>

#include "common/base/display.h"
#include "common/base/words.h"
#include "common/job/worker_state.h"
#include "common/telemetry/log.h"

namespace emosweep::cli {
namespace {

constexpr int most_failures = 3;

std::string describe(const Allocation& allocation) {
  return allocation.state + (allocation.node.empty() ? "" : " on " + allocation.node) +
         (allocation.reason == "None" ? "" : " (" + allocation.reason + ")");
}

std::string describe(const Capacity& shape) {
  return fmt::format("{} and {:.1f} GiB",
                     count_of(shape.units, shape.device == Device::gpu ? "GPU" : "CPU slot"),
                     shape.memory_mib / 1024.0);
}

}  // namespace

void SlurmPool::adjust(const Json& workers, const Json& queue) {
  const std::vector<Backlog> backlogs = read_backlogs(queue);
  const bool has_demand = measure_demand(backlogs, shapes_).allocations > 0;
  follow_slurm(std::exchange(had_demand_, has_demand) && has_demand);
  follow_workers(workers);
  const Demand demand = measure_demand(backlogs, shapes_);
  warn_of_unfit(demand.unfit);
  // A worker that has joined has taken its share of the queue already.
  const int coming = std::ranges::count(std::views::values(members_), false, &Member::has_joined);
  if (demand.allocations >= coming) {
    in_surplus_ = {};
    grow(std::min<int>(demand.allocations - coming, limits_.allocations - std::ssize(members_)));
  } else if (in_surplus_.seconds() > limits_.idle_seconds) {
    shrink(coming - demand.allocations);
  }
  shrink(std::ssize(members_) - limits_.allocations);
  if (failures_ >= most_failures &&
      std::ranges::none_of(std::views::values(members_), &Member::has_joined)) {
    throw Error("{} allocations in a row failed, the last with: {}", failures_, last_failure_);
  }
}

void SlurmPool::follow_slurm(bool jobs_waited) {
  std::map<AllocationId, Allocation> listed = slurm_.list();
  for (const auto& [id, allocation] : listed) {
    if (!allocation.has_ended() && members_.try_emplace(id).second) {
      log_info("taking over allocation {}", id);
    }
  }
  std::optional<std::string> failure;
  std::erase_if(members_, [&](auto& entry) {
    const AllocationId id = entry.first;
    Member& member = members_.at(id);
    const bool is_listed = listed.contains(id);
    const Allocation now = is_listed ? listed.at(id) : Allocation{"no longer listed", "None"};
    pass_on_log(id, member);
    if (describe(std::exchange(member.allocation, now)) != describe(now)) {
      log_info("allocation {} is {}", id, describe(now));
    }
    if (is_listed && !now.has_ended()) {
      return false;
    }
    if (auto why = see_off(id, member, jobs_waited)) {
      failure = std::move(why);
    }
    return true;
  });
  // Several that fail together have one cause, and count once.
  if (!std::exchange(excuses_failures_, false) && failure) {
    count_failure(*failure);
  }
}

// Workers write only warnings and errors there.
void SlurmPool::pass_on_log(AllocationId id, Member& member) const {
  std::ifstream log(slurm_.log_of(id));
  log.seekg(member.log_bytes);
  for (std::string line; std::getline(log, line) && !log.eof();) {
    member.log_bytes += line.size() + 1;
    member.last_words = one_line(line);
    log_warn("allocation {} says: {}", id, member.last_words);
  }
}

std::optional<std::string> SlurmPool::see_off(AllocationId id, const Member& member,
                                              bool jobs_waited) {
  const std::filesystem::path log = slurm_.log_of(id);
  std::string verdict = fmt::format("allocation {} is {}", id, describe(member.allocation));
  const bool has_left_in_order = !member.allocation.has_failed() &&
                                 (member.has_joined || member.allocation.state == "COMPLETED");
  if (member.outage) {
    verdict += ", and its worker was out of service: " + *member.outage;
  } else if (has_left_in_order && !member.has_worked && jobs_waited) {
    verdict += ", and took none of the jobs that waited";
  } else if (has_left_in_order) {
    std::error_code ignored;
    std::filesystem::remove(log, ignored);
    failures_ = member.has_worked ? 0 : failures_;
    return std::nullopt;
  }
  if (member.allocation.has_failed() && !std::filesystem::exists(log)) {
    return fmt::format("{}, and left no log; do the nodes see {}?", verdict,
                       log.parent_path().string());
  }
  return member.last_words.empty()
             ? verdict
             : fmt::format("{}; {} ends: {}", verdict, log.string(), member.last_words);
}

void SlurmPool::follow_workers(const Json& workers) {
  for (auto& [id, member] : members_) {
    const std::string name = slurm_.name_of_worker(id);
    const auto worker = std::ranges::find_if(workers, [&](const Json& one) {
      return one.at("name").get_ref<const std::string&>().starts_with(name) &&
             one.at("state") != "away";
    });
    if (worker == workers.end()) {
      continue;
    }
    if (!std::exchange(member.has_joined, true)) {
      const auto shape = worker->get<Capacity>();
      log_info("allocation {} lends {}", id, describe(shape));
      std::erase_if(shapes_, [&](const Capacity& known) { return Json(known) == Json(shape); });
      shapes_.push_back(shape);
    }
    member.has_worked = member.has_worked || worker->at("busy_slots") > 0;
    // One that is leaving says "draining", whatever it was before.
    const auto state = WorkerState::parse(worker->at("state"));
    if (state.availability == Availability::out_of_service) {
      member.outage = one_line(state.outage);
    } else if (state.availability == Availability::ready) {
      member.outage.reset();
    }
  }
}

void SlurmPool::warn_of_unfit(const std::vector<Backlog>& unfit) {
  for (const Backlog& backlog : unfit) {
    if (warned_of_.insert(backlog.sweep).second) {
      log_warn(
          "no allocation is asked for {} of sweep {}, of {} with {:.1f} GiB each{}: an allocation "
          "has {}",
          count_of(backlog.jobs, "job"), backlog.sweep, count_of(backlog.ranks, "rank"),
          backlog.memory_mib / 1024.0,
          backlog.device ? fmt::format(" on a {}", name_of(*backlog.device)) : "",
          describe(shapes_.back()));
    }
  }
}

void SlurmPool::grow(int more) {
  const int setbacks = failures_ + refusals_;
  if (setbacks > 0 &&
      since_failure_.seconds() < limits_.poll_seconds * (1 << std::min(setbacks, 6))) {
    return;
  }
  if (failures_ >= most_failures &&
      std::ranges::none_of(std::views::values(members_), &Member::is_of_use)) {
    return;
  }
  // Until it is known what one can do, or while they fail, one at a time, and none while one is
  // about to tell.
  if (shapes_.empty() || failures_ > 0) {
    const bool is_one_starting = std::ranges::any_of(
        std::views::values(members_),
        [](const Member& member) { return !member.has_joined && !member.allocation.is_pending(); });
    more = std::min(more, is_one_starting ? 0 : 1);
  }
  try {
    for (; more > 0; --more) {
      const AllocationId id = slurm_.submit();
      members_[id] = {.allocation = {"PENDING", "None"}};
      refusals_ = 0;
      log_info("asked for allocation {}", id);
    }
  } catch (const SlurmError& error) {
    if (members_.empty()) {
      count_failure(error.what());
    } else {
      log_warn("{}", error.what());
      ++refusals_;
      since_failure_ = {};
    }
  }
}

// The newest first, as they have the longest to wait.
void SlurmPool::shrink(int fewer) {
  std::vector<AllocationId> pending;
  for (const auto& [id, member] : std::views::reverse(members_)) {
    if (member.allocation.is_pending() && std::ssize(pending) < fewer) {
      pending.push_back(id);
    }
  }
  for (const AllocationId id : pending) {
    slurm_.cancel_if_pending(id);
    members_.erase(id);  // Should it have started just now, it will be taken over.
    log_info("allocation {} is no longer needed", id);
  }
}

void SlurmPool::count_failure(const std::string& message) {
  log_warn("{}", message);
  ++failures_;
  last_failure_ = message;
  since_failure_ = {};
}

void SlurmPool::release_all() const {
  const int grace = slurm_.request().grace_seconds;
  const auto ids = std::views::keys(members_);
  std::set<AllocationId> left(ids.begin(), ids.end());
  std::set<AllocationId> told;
  bool has_warned = false;
  for (const Stopwatch waiting;; std::this_thread::sleep_for(
           std::chrono::duration<double>(std::min(limits_.poll_seconds, 1.0)))) {
    const bool is_late = waiting.seconds() >= grace;
    try {
      auto allocations = slurm_.list();
      std::erase_if(allocations, [](const auto& entry) { return entry.second.has_ended(); });
      const auto listed = std::views::keys(allocations);
      left = std::set(listed.begin(), listed.end());
      for (const auto& [id, allocation] : allocations) {
        if (is_late) {
          slurm_.cancel(id);
        } else if (allocation.is_pending()) {
          slurm_.cancel_if_pending(id);
        } else if (allocation.is_running() && !told.contains(id)) {
          slurm_.ask_to_leave(id);
          told.insert(id);
          log_info("allocation {} is taking checkpoints; another Ctrl-C does not wait", id);
        }
      }
      if (allocations.empty() || is_late) {
        return;
      }
    } catch (const SlurmError& error) {
      if (waiting.seconds() >= grace + std::min(grace, 30)) {
        throw Error("allocations may be left: {}; {}", error.what(),
                    left.empty() ? "look for them with `squeue --me`"
                                 : fmt::format("end them with `scancel {}`", fmt::join(left, " ")));
      }
      if (!std::exchange(has_warned, true)) {
        log_warn("waiting for Slurm, which another Ctrl-C does not: {}", error.what());
      }
    }
  }
}

}  // namespace emosweep::cli
