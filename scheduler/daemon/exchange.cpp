#include "scheduler/daemon/exchange.h"

#include <functional>

#include <spdlog/spdlog.h>

#include "common/base/overloaded.h"
#include "scheduler/store/reports.h"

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
        spdlog::error("{}", error.what());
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
  work_through(reports_, stop, [&](const std::vector<std::pair<WorkerId, Report>>& reports) {
    std::vector<TimedEvent> endings;
    for (const auto& [worker, report] : reports) {
      if (const auto ended = take_in(worker, report)) {
        endings.push_back({*ended, Time::clock::now()});
      }
    }
    if (!endings.empty()) {
      decider_.handle(endings);
    }
    for (const auto& [worker, report] : reports) {
      socket_.send(worker, Acknowledgement{report.attempt, report.sequence});
    }
  });
}

// Stores the report, and returns its ending, if it has one.
std::optional<AttemptEnded> Exchange::take_in(WorkerId worker, Report report) {
  for (const auto& [name, digest] : report.ending ? report.ending->outputs : Files()) {
    if (!files_.has(digest)) {
      report.ending->outcome =
          Failed{fmt::format("its {} did not reach the scheduler", name), Cause::machine};
    }
  }
  if (report.checkpoint && !files_.has(*report.checkpoint)) {
    report.checkpoint.reset();
  }
  try {
    store_report(database_, worker, report);
  } catch (const InputError& error) {
    // It would be refused however often it was sent. Without its result a job cannot succeed.
    spdlog::error("a report of job {} is dropped: {}", report.attempt.job, error.what());
    if (report.ending) {
      report.ending->outcome = Failed{fmt::format("its result was not stored: {}", error.what())};
    }
  }
  for (const Measured& point : report.points) {
    decider_.cues().put({report.attempt.job, point.step});
  }
  if (!report.ending) {
    return std::nullopt;
  }
  AttemptEnded ended = verdict(report.ending->outcome);
  ended.worker = worker;
  ended.attempt = report.attempt;
  ended.has_advanced = report.ending->has_advanced;
  return ended;
}

}  // namespace emosweep
