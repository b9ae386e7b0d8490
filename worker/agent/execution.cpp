#include "worker/agent/execution.h"

#include <utility>

#include "common/base/file.h"
#include "common/base/network.h"
#include "worker/agent/pause.h"
#include "worker/agent/slots.h"

namespace emosweep {
namespace {

namespace fs = std::filesystem;

std::string address_of(const Digest& digest) {
  return "/api/v1/files/" + digest.hex();
}

// A trainer cannot tell its own fault from its machine's.
void blame_a_full_disk(Outcome& outcome, const fs::path& folder) {
  auto* failure = std::get_if<Failed>(&outcome);
  if (failure != nullptr && failure->cause == Cause::crash &&
      fs::space(folder).available < (1 << 20)) {
    *failure = {"its worker's disk is full", Cause::machine};
  }
}

// Not after a crash, since the scheduler may then hold this worker back. Nor after encoding, since
// the jobs that wait for those features would lose the slots to jobs that come after them.
bool frees_its_slots_early(const Task& task, const std::optional<Outcome>& outcome) {
  const auto* failure = outcome ? std::get_if<Failed>(&*outcome) : nullptr;
  return failure != nullptr ? failure->cause == Cause::yielded : task.kind == JobKind::train;
}

}  // namespace

Execution::Execution(Workshop& workshop, Placement placement)
    : workshop_(workshop),
      placement_(std::move(placement)),
      outbox_(placement_.attempt),
      thread_(std::bind_front(&Execution::run, this)) {}

void Execution::post(const auto& news) {
  outbox_.add(news);
  workshop_.on_news();
}

void Execution::run(const std::stop_token& stop) {
  const std::stop_callback on_stop(stop, [this] { hurry_.request_stop(); });
  std::optional<Ending> ending;
  try {
    ending = carry_out(stop);
  } catch (const Refused& refusal) {
    ending = {Failed{refusal.what(), refusal.status == 404 ? Cause::job : Cause::machine}};
  } catch (const Unavailable&) {
    ending = {Failed{"it was asked to give way", Cause::yielded}};  // Nothing else ends the tries.
  } catch (const std::exception& error) {
    ending = {Failed{error.what(), Cause::machine}};
  }
  finished_ = true;
  if (ending && !stop.stop_requested()) {
    ending->has_advanced = has_advanced_;
    outbox_.add(std::move(*ending));
  }
  workshop_.on_news();
}

std::optional<Ending> Execution::carry_out(const std::stop_token& stop) {
  const ScratchFolder folder(workshop_.scratch);
  const RankJob job = prepare(folder.path());
  const std::optional<Outcome> outcome = train(job, stop);
  if (!outcome) {
    return std::nullopt;
  }
  Ending ending{*outcome};
  blame_a_full_disk(ending.outcome, folder.path());
  if (std::holds_alternative<Succeeded>(ending.outcome)) {
    for (const fs::path& file : std::vector<fs::path>(fs::directory_iterator(job.output), {})) {
      const Digest& digest = ending.outputs[file.filename()] = upload(stop, file);
      if (file.filename() == file_name::features) {
        workshop_.cache.keep(file, digest);
      }
    }
  }
  return ending;
}

RankJob Execution::prepare(const fs::path& folder) {
  const std::stop_token hurry = hurry_.get_token();
  Assignment assignment;
  const auto ask = [&](const HttpClient& scheduler) {
    assignment = scheduler.get(fmt::format("/api/v1/jobs/{}/assignment", placement_.attempt.job),
                               {{"attempt", std::to_string(placement_.attempt.number)}});
  };
  persist(hurry, ask);
  RankJob job{.task = assignment.task,
              .output = folder / "output",
              .rendezvous = folder / "rendezvous",
              .checkpoint = folder / "checkpoint",
              .squeeze = placement_.squeeze,
              .rank = placement_.first_rank,
              .ranks = assignment.ranks,
              .device = workshop_.capacity.device,
              .threads = workshop_.threads_per_slot * static_cast<int>(placement_.slots.size()) /
                         placement_.ranks,
              .precision = placement_.precision,
              .stock_ops = workshop_.stock_ops};
  fs::create_directory(job.output);
  for (const auto& [name, digest] : assignment.inputs) {
    const fs::path& file = job.inputs[name] = folder / digest.hex();
    if (fs::exists(file) || workshop_.cache.lend(digest, file)) {
      continue;
    }
    persist(hurry,
            [&](const HttpClient& scheduler) { scheduler.download(address_of(digest), file); });
    if (Digest::of_file(file) != digest) {
      throw Error("its {} arrived damaged", name);
    }
    if (name != file_name::checkpoint) {
      workshop_.cache.keep(file, digest);
    }
  }

  if (placement_.ranks < job.ranks) {
    job.address = workshop_.lend.advertise.value();
    if (job.rank == 0) {
      post(assignment.meeting.emplace(job.address, free_port(job.address)));
    }
    while (!assignment.meeting) {
      pause_before_retry(hurry);
      persist(hurry, ask);
    }
    job.meeting = assignment.meeting;
  }
  return job;
}

std::optional<Outcome> Execution::train(const RankJob& job, const std::stop_token& stop) {
  std::jthread uploader;
  Stopwatch since_order;
  double interval = workshop_.lend.checkpoint_seconds;
  const auto next_order = [&] {
    if (hurry_.stop_requested()) {
      return Order::stop;
    }
    const bool is_due = job.rank == 0 && !is_uploading_ && since_order.seconds() > interval;
    since_order = is_due ? Stopwatch() : since_order;
    return is_due ? Order::checkpoint : Order::none;
  };
  const auto on_checkpoint = [&](const Checkpointed& taken) {
    // Writing them takes at most a twentieth of the time.
    interval = std::max(workshop_.lend.checkpoint_seconds, 20 * taken.seconds);
    if (fs::exists(job.checkpoint)) {
      uploader = {};
      const fs::path file = fs::path(job.checkpoint) += ".uploading";
      fs::rename(job.checkpoint, file);
      is_uploading_ = true;
      uploader = std::jthread(std::bind_front(&Execution::upload_checkpoint, this), file);
    }
  };
  std::vector<int> cards = units_of(placement_.slots, workshop_.capacity);
  cards.resize(placement_.ranks);
  const auto observe = [&](const TrainerEvent& event) {
    workshop_.observer(placement_.attempt, event);
  };
  std::optional<Outcome> outcome =
      run_trainers(job, cards,
                   {[&](const Progressed& progress) { post(progress); },
                    [&](std::string_view line) { post(std::string(line)); },
                    [&](const Platform& platform) { post(platform); },
                    [&](const Measured& point) { post(point); }, on_checkpoint, next_order,
                    Seconds(workshop_.lend.hang_seconds), observe},
                   stop, &workshop_.standby);
  has_vacated_ = frees_its_slots_early(job.task, outcome);
  workshop_.on_news();
  // Only a job that has not ended needs its last checkpoint.
  if (outcome && std::holds_alternative<Failed>(*outcome) && uploader.joinable()) {
    const std::stop_callback on_stop(
        stop, [source = uploader.get_stop_source()]() mutable { source.request_stop(); });
    uploader.join();
  }
  return outcome;
}

void Execution::upload_checkpoint(const std::stop_token& stop, const fs::path& file) {
  try {
    post(upload(stop, file, std::chrono::minutes(1)));
    has_advanced_ = true;
  } catch (const std::exception& error) {
    if (!stop.stop_requested()) {
      post(fmt::format("a checkpoint was not stored, so the last one stands: {}", error.what()));
    }
  }
  std::error_code ignored;
  fs::remove(file, ignored);
  is_uploading_ = false;
}

Digest Execution::upload(const std::stop_token& stop, const fs::path& file, Seconds patience) {
  Digest digest = Digest::of_file(file);
  persist(
      stop, [&](const HttpClient& scheduler) { scheduler.upload(address_of(digest), file); },
      patience);
  return digest;
}

void Execution::persist(const std::stop_token& stop,
                        const std::function<void(const HttpClient&)>& request, Seconds patience) {
  const Stopwatch trying;
  for (bool has_said = false; !stop.stop_requested(); has_said = true) {
    try {
      request(workshop_.scheduler.stoppable_by(stop));
      return;
    } catch (const Unavailable& error) {
      if (trying.seconds() > patience.count()) {
        throw;
      }
      if (!has_said && !stop.stop_requested()) {
        post(fmt::format("waiting for the scheduler: {}", error.what()));
      }
      pause_before_retry(stop);
    }
  }
  throw Unavailable("it was stopped");
}

}  // namespace emosweep
