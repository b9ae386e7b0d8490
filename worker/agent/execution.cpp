#include "worker/agent/execution.h"

#include <utility>

#include "common/base/file.h"
#include "worker/agent/pause.h"
#include "worker/agent/slots.h"
#include "worker/agent/trainers.h"

namespace emosweep {
namespace {

std::string address_of(const Digest& digest) {
  return "/api/v1/files/" + digest.hex();
}

}  // namespace

Execution::Execution(const Workshop& workshop, Placement placement)
    : workshop_(workshop),
      placement_(std::move(placement)),
      outbox_(placement_.attempt),
      thread_(std::bind_front(&Execution::run, this)) {}

void Execution::post(const auto& news) {
  outbox_.add(news);
  workshop_.on_news();
}

void Execution::run(const std::stop_token& stop) {
  Ending ending;
  try {
    ending = carry_out(stop);
  } catch (const std::exception& error) {
    ending = {Failed{error.what()}};
  }
  finished_ = true;
  if (!stop.stop_requested()) {
    outbox_.add(std::move(ending));
  }
  workshop_.on_news();
}

Ending Execution::carry_out(const std::stop_token& stop) {
  Assignment assignment;
  persist(stop, [&](const HttpClient& scheduler) {
    assignment = scheduler.get(fmt::format("/api/v1/jobs/{}/assignment", placement_.attempt.job));
  });

  const ScratchFolder folder(workshop_.scratch);
  RankJob job{.task = assignment.task,
              .output = folder / "output",
              .rendezvous = folder / "rendezvous",
              .device = workshop_.capacity.device,
              .threads = workshop_.threads_per_slot * static_cast<int>(placement_.slots.size()) /
                         assignment.ranks,
              .precision = placement_.precision};
  std::filesystem::create_directory(job.output);
  for (const auto& [name, digest] : assignment.inputs) {
    if (!workshop_.cache.has(digest)) {
      persist(stop, [&](const HttpClient& scheduler) {
        scheduler.download(address_of(digest), folder / "input");
      });
      workshop_.cache.adopt(folder / "input", digest);
    }
    job.inputs[name] = workshop_.cache.path(digest);
  }

  const TrainerListener listener{[&](const Progressed& progress) { post(progress); },
                                 [&](const Measured& point) { post(point); },
                                 [&](std::string_view line) { post(std::string(line)); }};
  std::vector<int> cards = units_of(placement_.slots, workshop_.capacity);
  cards.resize(assignment.ranks);
  Ending ending{run_trainers(job, cards, listener, stop)};
  if (std::holds_alternative<Succeeded>(ending.outcome)) {
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(job.output)) {
      const Digest& digest = ending.outputs[file.filename()] = Digest::of_file(file);
      persist(stop,
              [&](const HttpClient& scheduler) { scheduler.upload(address_of(digest), file); });
    }
  }
  return ending;
}

void Execution::persist(const std::stop_token& stop,
                        const std::function<void(const HttpClient&)>& request) {
  for (bool has_said = false;; has_said = true) {
    try {
      request(workshop_.scheduler.stoppable_by(stop));
      return;
    } catch (const Unavailable& error) {
      if (!has_said) {
        post(fmt::format("waiting for the scheduler: {}", error.what()));
      }
      if (!pause_before_retry(stop)) {
        throw;
      }
    }
  }
}

}  // namespace emosweep
