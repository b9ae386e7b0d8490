#include "cli/bench/simulated_workers.h"

#include <chrono>
#include <utility>

#include <boost/scope/scope_fail.hpp>

#include "common/base/random.h"
#include "common/metrics/confusion.h"
#include "common/protocol/sockets.h"
#include "worker/agent/roster.h"

namespace emosweep::cli {

class SimulatedWorkers::Worker {
 public:
  Worker(SimulatedWorkers& all, int number)
      : all_(all), lane_(all.lanes_.at(number % all.lanes_.size())) {
    const JoinRequest request{.name = fmt::format("simulated-{}", number),
                              .public_key = keys_.public_key,
                              .incarnation = 1,
                              .capacity = {.slots = 1, .units = 1, .memory_mib = 1 << 16}};
    const Welcome welcome =
        in_turn([&] { return all_.scheduler_.post("/workers", dump_json(request)); });
    socket_.connect("127.0.0.1", welcome);
  }

  void run(const std::stop_token& stop) {
    const std::stop_callback on_stop(stop, [this] { socket_.wake(); });
    while (!stop.stop_requested()) {
      const auto now = Clock::now();
      if (now >= next_beat_) {
        socket_.send(roster_.heartbeat());
        next_beat_ = now + interval;
      }
      if (under_way_ && now >= resend_at_) {
        socket_.send(*under_way_);
        resend_at_ = now + interval;
      }
      if (const auto message =
              socket_.receive(std::chrono::ceil<std::chrono::milliseconds>(next_beat_ - now))) {
        std::visit([this](const auto& held) { hear(held); }, *message);
      }
    }
    leave();
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::seconds interval{1};

  // It stays a moment, since closing would drop the message.
  void leave() {
    Heartbeat last = roster_.heartbeat();
    last.presence = Presence::gone;
    socket_.send(last);
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }

  Json in_turn(const std::function<Json()>& request) {
    const std::scoped_lock lock(lane_);
    return request();
  }

  void hear(const Orders& orders) {
    const std::int64_t before = roster_.heartbeat().version;
    const Roster::Actions actions = roster_.follow(orders);
    if (roster_.heartbeat().version != before) {
      next_beat_ = {};
    }
    all_.workers_ += before == Heartbeat().version ? 1 : 0;
    // The orders that drop a job overtake the acknowledgement of its ending.
    for (const Attempt attempt : actions.stop) {
      roster_.clear(attempt);
      if (under_way_ && under_way_->ending) {
        count(*under_way_);
      }
      under_way_.reset();
    }
    for (const Placement& placement : actions.start) {
      const auto [job, number] = placement.attempt;
      const Assignment assignment = in_turn([&] {
        return all_.scheduler_.get(fmt::format("/jobs/{}/assignment", job),
                                   {{"attempt", std::to_string(number)}});
      });
      task_ = assignment.task;
      report({.attempt = placement.attempt, .sequence = 1});
    }
  }

  void hear(const Acknowledgement& heard) {
    if (!under_way_ || under_way_->attempt != heard.attempt ||
        under_way_->sequence != heard.sequence) {
      return;
    }
    const Report done = std::exchange(under_way_, {}).value();
    count(done);
    if (!done.ending) {
      report({.attempt = done.attempt, .sequence = done.sequence + 1});
    }
  }

  void hear(const Pulse& /*pulse*/) {}

  void report(Report next) {
    if (task_.kind == JobKind::encode) {
      next.ending = {Succeeded{}};
    } else if (!all_.script_(task_, next)) {
      return;
    }
    under_way_ = std::move(next);
    resend_at_ = {};
  }

  void count(const Report& stored) {
    for (const Measured& point : stored.points) {
      all_.points_ += std::ssize(point.metrics);
    }
    all_.jobs_ += stored.ending && task_.kind == JobKind::train ? 1 : 0;
  }

  SimulatedWorkers& all_;
  std::mutex& lane_;
  KeyPair keys_ = KeyPair::make();
  WorkerSocket socket_{keys_};
  Roster roster_{1};
  Task task_;
  std::optional<Report> under_way_;
  Clock::time_point next_beat_;
  Clock::time_point resend_at_;
};

SimulatedWorkers::SimulatedWorkers(HttpClient scheduler, int count, Script script)
    : scheduler_(std::move(scheduler)), script_(std::move(script)) {
  const auto work = [this](int number) {
    try {
      Worker(*this, number).run(stop_.get_token());
    } catch (const std::exception&) {
      if (!has_failed_.exchange(true)) {
        failure_.set_exception(std::current_exception());
      }
    }
  };
  const boost::scope::scope_fail stop_those_begun([this] { stop_.request_stop(); });
  for (int number = 1; number <= count; ++number) {
    threads_.emplace_back(work, number);
  }
}

SimulatedWorkers::Totals SimulatedWorkers::totals() const {
  if (has_failed_) {
    first_failure_.get();
  }
  return {workers_, jobs_, points_};
}

void succeed(Report& report) {
  static const std::vector<std::string> names = metric_names(/*has_neutral=*/false);
  Random random(report.attempt.job.value);
  Succeeded result;
  for (const std::string& name : names) {
    result.metrics["validation." + name] = random.uniform();
    result.metrics["test." + name] = random.uniform();
  }
  report.ending = {std::move(result)};
}

}  // namespace emosweep::cli
