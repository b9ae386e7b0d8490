#include "scheduler/daemon/exchange.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "common/base/overloaded.h"
#include "common/telemetry/log.h"

namespace emosweep {
namespace {

using std::chrono::milliseconds;

// Calls `work` with each batch. One that fails is dropped, since workers repeat themselves.
template <typename T>
void work_through(Mailbox<T>& mailbox, const std::stop_token& stop, const auto& work) {
  std::string last_failure;
  while (!stop.stop_requested()) {
    try {
      work(mailbox.take_all(stop));
      last_failure.clear();
    } catch (const std::exception& error) {
      if (std::exchange(last_failure, error.what()) != error.what()) {
        log_error("{}", error.what());
      }
    }
  }
}

AttemptEnded verdict(const Outcome& outcome) {
  using enum JobState;
  return std::visit(
      Overloaded{
          [](const Succeeded&) { return AttemptEnded{.state = succeeded}; },
          [](const Diverged& end) { return AttemptEnded{.state = diverged, .reason = end.reason}; },
          [](const Failed& end) {
            return AttemptEnded{.state = failed, .reason = end.reason, .cause = end.cause};
          }},
      outcome);
}

TimedEvent ending_of(WorkerId worker, const Report& report) {
  AttemptEnded ended = verdict(report.ending->outcome);
  ended.worker = worker;
  ended.attempt = report.attempt;
  ended.has_advanced = report.ending->has_advanced;
  return {std::move(ended), Time::clock::now()};
}

Cue cue_of(const Report& report) {
  const auto [first, last] = std::ranges::minmax_element(report.points, {}, &Measured::step);
  return {report.attempt.job, std::pair(first->step, last->step)};
}

}  // namespace

Exchange::Exchange(SchedulerSocket& socket, Decider& decider, Database& database,
                   const Depot& files)
    : socket_(socket),
      decider_(decider),
      database_(database),
      files_(files),
      listener_(std::bind_front(&Exchange::listen, this)),
      deciding_(std::bind_front(&Exchange::decide, this)),
      ingesting_(std::bind_front(&Exchange::ingest, this)) {}

void Exchange::listen(const std::stop_token& stop) {
  Time next_tick;
  while (!stop.stop_requested()) {
    auto received = socket_.receive(milliseconds(50));
    const Time now = Time::clock::now();
    if (now >= next_tick) {
      events_.put({TimePassed{}, now});
      next_tick = now + decider_.beat();
    }
    if (!received) {
      continue;
    }
    if (const auto* heartbeat = std::get_if<Heartbeat>(&received->message)) {
      socket_.send(received->worker, Pulse{});
      events_.put({HeartbeatHeard{received->worker, *heartbeat}, now});
    } else {
      reports_.put({received->worker, std::get<Report>(std::move(received->message))});
    }
  }
}

void Exchange::decide(const std::stop_token& stop) {
  work_through(events_, stop,
               [&](const std::vector<TimedEvent>& events) { decider_.handle(events); });
}

void Exchange::ingest(const std::stop_token& stop) {
  work_through(reports_, stop, [&](std::vector<WorkerReport> reports) {
    for (std::span rest = reports; !rest.empty();) {
      const std::size_t size = count_storable(rest);
      take_in(rest.first(size));
      rest = rest.subspan(size);
    }
  });
}

// In two commits at most, however many they are.
void Exchange::take_in(std::span<WorkerReport> batch) {
  for (WorkerReport& one : batch) {
    check_files(one.report);
  }
  store(batch);
  std::vector<Cue> cues;
  std::vector<TimedEvent> endings;
  for (const auto& [worker, report] : batch) {
    if (!report.points.empty()) {
      cues.push_back(cue_of(report));
    }
    if (report.ending) {
      endings.push_back(ending_of(worker, report));
    }
  }
  decider_.cues().put_all(std::move(cues));
  if (!endings.empty()) {
    decider_.handle(endings);
  }
  for (const auto& [worker, report] : batch) {
    socket_.send(worker, Acknowledgement{report.attempt, report.sequence});
  }
}

void Exchange::check_files(Report& report) const {
  for (const auto& [name, digest] : report.ending ? report.ending->outputs : Files()) {
    if (!files_.has(digest)) {
      report.ending->outcome =
          Failed{fmt::format("its {} did not reach the scheduler", name), Cause::machine};
    }
  }
  if (report.checkpoint && !files_.has(*report.checkpoint)) {
    report.checkpoint.reset();
  }
}

// A report that PostgreSQL refuses is dropped, since it would be however often it was sent.
void Exchange::store(std::span<WorkerReport> batch) {
  try {
    store_reports(database_, batch);
  } catch (const DatabaseUnavailable&) {
    throw;
  } catch (const Error& error) {
    if (batch.size() > 1) {
      store(batch.first(batch.size() / 2));
      store(batch.subspan(batch.size() / 2));
      return;
    }
    Report& report = batch.front().report;
    log_error("a report of job {} is dropped: {}", report.attempt.job, error.what());
    if (report.ending) {
      report.ending->outcome = Failed{fmt::format("its result was not stored: {}", error.what())};
    }
  }
}

}  // namespace emosweep
