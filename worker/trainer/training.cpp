#include "worker/trainer/training.h"

#include <cmath>
#include <optional>

#include "common/base/file.h"
#include "common/base/stopwatch.h"
#include "common/metrics/scores.h"
#include "models/layers/safetensors.h"
#include "worker/trainer/checkpoint.h"
#include "worker/trainer/evaluate.h"
#include "worker/trainer/inputs.h"
#include "worker/trainer/learner.h"
#include "worker/trainer/machine.h"

namespace emosweep {
namespace {

// The mean loss of the last half minute, for epochs that take long.
class RecentLoss {
 public:
  explicit RecentLoss(const Tensor& total) : total_(total.item<double>()) {}

  // `total` is the epoch's so far. It is read, which waits for a GPU, only when a mean is due.
  std::optional<double> add(const Tensor& total, std::int64_t labelled) {
    labelled_ += labelled;
    if (since_.seconds() < 30) {
      return std::nullopt;
    }
    since_ = {};
    const double before = std::exchange(total_, total.item<double>());
    return (total_ - before) / std::exchange(labelled_, 0);
  }

 private:
  Stopwatch since_;
  double total_;
  std::int64_t labelled_ = 0;
};

class Training {
 public:
  Training(const RankJob& job, const Dataset& dataset, const Group& group, Reporter& reporter)
      : job_(job),
        group_(group),
        reporter_(reporter),
        dataset_(dataset),
        examples_(make_examples(job, dataset, group.device(), [&] { return load_features(job); })),
        learner_(job, examples_, dataset_.labels.size(), group) {}

  std::variant<Trained, Diverged> run() {
    resume();
    const Objective& objective = job_.task.objective;
    const std::int64_t patience = job_.task.settings.integer("patience");
    int& epoch = position_.epoch;
    std::optional<BestEpoch>& best = position_.best;
    for (;
         epoch <= learner_.epochs() && (!best || patience == 0 || epoch - best->epoch <= patience);
         ++epoch) {
      const double loss = train_epoch();
      Scored validation = score(Split::validation);
      if (!std::isfinite(loss) || !std::isfinite(validation.metrics.at("validation.loss"))) {
        return Diverged{fmt::format("the loss stopped being a finite number in epoch {}", epoch)};
      }
      report_epoch(epoch, loss, validation.metrics);
      if (!best || objective.prefers(validation.metrics.at(objective.metric),
                                     best->validation.metrics.at(objective.metric))) {
        best.reset();  // So that two copies of the weights are never held.
        best = {epoch, std::move(validation), learner_.model().parameters().snapshot()};
      }
    }
    return finish(*best, epoch - 1);
  }

 private:
  void resume() {
    if (const auto file = job_.inputs.find(file_name::checkpoint); file != job_.inputs.end()) {
      Checkpoint checkpoint = load_checkpoint(file->second);
      learner_.restore(checkpoint.learner);
      position_ = std::move(checkpoint.position);
      position_.loss = position_.loss.to(group_.device());
      reporter_.log(
          fmt::format("resuming epoch {} after step {}", position_.epoch, position_.batches_done));
    }
  }

  // Returns the mean loss.
  double train_epoch() {
    const auto batches = learner_.batches(position_.epoch);
    std::size_t& done = position_.batches_done;
    RecentLoss recent(position_.loss);
    while (done < batches.size()) {
      obey();
      const Stopwatch stopwatch;
      const Selection& batch = batches[done++];
      position_.loss.add_(learner_.step(batch, [&] { reporter_.pulse(); }));
      reporter_.progress((position_.epoch - 1 + static_cast<double>(done) / batches.size()) /
                         learner_.epochs());
      if (const auto loss = recent.add(position_.loss, count_labelled(batch))) {
        reporter_.log(fmt::format("step {}/{} of epoch {}  recent loss {:.4f}", done,
                                  batches.size(), position_.epoch, *loss));
      }
      position_.train_seconds += stopwatch.seconds();
    }
    const Stopwatch waiting_for_the_device;
    const auto total = position_.loss.item<double>();
    position_.train_seconds += waiting_for_the_device.seconds();
    done = 0;
    position_.loss.zero_();
    return total / count_labelled(taken_in(position_.epoch));
  }

  Selection taken_in(int epoch) const {
    Selection taken;
    for (const Selection& batch : learner_.batches(epoch)) {
      taken.insert(taken.end(), batch.begin(), batch.end());
    }
    return taken;
  }

  // All ranks follow the strongest order that any of them has been given.
  void obey() {
    const auto order = static_cast<Order>(group_.highest(static_cast<int>(reporter_.take_order())));
    if (order != Order::none && group_.rank() == 0) {
      try {
        const Stopwatch stopwatch;
        save_checkpoint(job_.checkpoint, {position_, learner_.state()});
        reporter_.tell(Checkpointed{stopwatch.seconds()});
      } catch (const std::runtime_error& error) {
        reporter_.log(
            fmt::format("no checkpoint was taken, so the last one stands: {}", error.what()));
      }
    }
    if (order == Order::stop) {
      throw Yielded();
    }
  }

  Scored score(Split split) const {
    auto [loss, predictions] =
        evaluate(learner_.model(), examples_, split, group_, [&](double) { reporter_.pulse(); });
    Metrics metrics = score_split(dataset_, split, predictions.labels);
    metrics[fmt::format("{}.loss", name_of(split))] = loss;
    return {std::move(metrics), std::move(predictions)};
  }

  Json analyse(Split split, const Predictions& predictions) const {
    Json analysis = analyse_split(dataset_, split, predictions.labels);
    if (!predictions.windows.empty()) {
      analysis["windows"] = summarise_windows(predictions);
    }
    return analysis;
  }

  void report_epoch(int epoch, double loss, Metrics metrics) const {
    const std::string& metric = job_.task.objective.metric;
    metrics["train.loss"] = loss;
    reporter_.log(fmt::format("epoch {}/{}  train.loss {:.4f}  {} {:.4f}", epoch, learner_.epochs(),
                              loss, metric, metrics.at(metric)));
    reporter_.tell(Measured{epoch, metrics});
  }

  // The only place that looks at the test split.
  std::variant<Trained, Diverged> finish(const BestEpoch& best, int last_epoch) const {
    learner_.model().parameters().restore(best.weights);
    const Scored test = score(Split::test);
    if (!std::isfinite(test.metrics.at("test.loss"))) {
      return Diverged{"the loss on the test split is not a finite number"};
    }

    const std::int64_t utterances = (last_epoch - 1) * count_utterances(examples_.for_training()) +
                                    count_utterances(taken_in(last_epoch));
    Succeeded result{.metrics = best.validation.metrics, .warnings = examples_.warnings()};
    result.metrics.insert(test.metrics.begin(), test.metrics.end());
    result.details = {{"best_epoch", best.epoch},
                      {"epochs", last_epoch},
                      {"train_seconds", position_.train_seconds},
                      {"train_utterances", utterances},
                      {"device", job_.device},
                      {"precision", job_.precision},
                      {"ranks", job_.ranks},
                      {"peak_rss_mb", peak_rss_mb()},
                      {"validation", analyse(Split::validation, best.validation.predictions)},
                      {"test", analyse(Split::test, test.predictions)}};
    if (best.epoch == last_epoch) {
      result.warnings.emplace_back("the best epoch was the last, so more epochs may score higher");
    }
    return Trained{result,
                   best.weights,
                   {{"validation", best.validation.predictions}, {"test", test.predictions}}};
  }

  const RankJob& job_;
  const Group& group_;
  Reporter& reporter_;
  const Dataset& dataset_;
  Examples examples_;
  Learner learner_;
  Position position_{.loss = at::zeros({}, group_.device())};
};

}  // namespace

void Trained::save(const RankJob& job, const char* weights_file) const {
  if (job.rank == 0) {
    save_safetensors(job.output / weights_file, weights);
    write_file(job.output / file_name::predictions, dump_json(predictions));
  }
}

std::variant<Trained, Diverged> run_training(const RankJob& job, const Dataset& dataset,
                                             const Group& group, Reporter& reporter) {
  return Training(job, dataset, group, reporter).run();
}

}  // namespace emosweep
