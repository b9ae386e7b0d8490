#include <cmath>
#include <optional>

#include "common/base/file.h"
#include "common/base/stopwatch.h"
#include "common/metrics/scores.h"
#include "models/layers/safetensors.h"
#include "worker/trainer/evaluate.h"
#include "worker/trainer/jobs.h"
#include "worker/trainer/learner.h"

namespace emosweep {
namespace {

struct Scored {
  Metrics metrics;
  std::vector<int> predicted;
};

struct BestEpoch {
  int epoch;
  Scored validation;
  NamedTensors weights;
};

class Training {
 public:
  Training(const RankJob& job, const Group& group, Reporter& reporter)
      : job_(job),
        group_(group),
        reporter_(reporter),
        epochs_(job.task.settings.integer("epochs")),
        dataset_(parse_dataset(read_file(job.inputs.at(file_name::dataset)))),
        examples_(dataset_, load_safetensors(job.inputs.at(file_name::features)).at("features"),
                  group.device()),
        learner_(job, examples_, dataset_.labels.size(), group) {}

  Outcome run() {
    const Objective& objective = job_.task.objective;
    const std::int64_t patience = job_.task.settings.integer("patience");
    std::optional<BestEpoch> best;
    int epoch = 0;
    while (epoch < epochs_ && !(best && patience > 0 && epoch - best->epoch >= patience)) {
      const double loss = train_epoch(++epoch);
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
    return finish(*best, epoch);
  }

 private:
  // Returns the mean loss.
  double train_epoch(int epoch) {
    const Stopwatch stopwatch;
    const auto batches = learner_.batches(epoch);
    const Tensor total = at::zeros({}, group_.device());
    for (double done = 0; const Selection& batch : batches) {
      total.add_(learner_.step(batch));
      reporter_.progress((epoch - 1 + ++done / batches.size()) / epochs_);
    }
    const double loss = total.item<double>() / count_labelled(examples_.all(Split::train));
    train_seconds_ += stopwatch.seconds();
    return loss;
  }

  Scored score(Split split) const {
    auto [loss, predicted] = evaluate(learner_.model(), examples_, split, group_);
    Metrics metrics = score_split(dataset_, split, predicted);
    metrics[fmt::format("{}.loss", name_of(split))] = loss;
    return {std::move(metrics), std::move(predicted)};
  }

  void report_epoch(int epoch, double loss, Metrics metrics) const {
    const std::string& metric = job_.task.objective.metric;
    metrics["train.loss"] = loss;
    reporter_.log(fmt::format("epoch {}/{}  train.loss {:.4f}  {} {:.4f}", epoch, epochs_, loss,
                              metric, metrics.at(metric)));
    reporter_.measured(epoch, metrics);
  }

  // The only place that looks at the test split.
  Outcome finish(const BestEpoch& best, int last_epoch) const {
    learner_.model().parameters().restore(best.weights);
    const Scored test = score(Split::test);
    if (!std::isfinite(test.metrics.at("test.loss"))) {
      return Diverged{"the loss on the test split is not a finite number"};
    }
    if (group_.rank() == 0) {
      save_safetensors(job_.output / file_name::weights, best.weights);
      write_file(job_.output / file_name::predictions,
                 dump_json({{"validation", best.validation.predicted}, {"test", test.predicted}}));
    }

    Succeeded result{.metrics = best.validation.metrics};
    result.metrics.insert(test.metrics.begin(), test.metrics.end());
    result.details = {
        {"best_epoch", best.epoch},
        {"epochs", last_epoch},
        {"train_seconds", train_seconds_},
        {"train_utterances", last_epoch * count_utterances(examples_.all(Split::train))},
        {"device", job_.device},
        {"precision", job_.precision},
        {"ranks", job_.ranks},
        {"validation", analyse_split(dataset_, Split::validation, best.validation.predicted)},
        {"test", analyse_split(dataset_, Split::test, test.predicted)}};
    if (best.epoch == last_epoch) {
      result.warnings.emplace_back("the best epoch was the last, so more epochs may score higher");
    }
    return result;
  }

  const RankJob& job_;
  const Group& group_;
  Reporter& reporter_;
  int epochs_;
  Dataset dataset_;
  Examples examples_;
  Learner learner_;
  double train_seconds_ = 0;
};

}  // namespace

Outcome train(const RankJob& job, const Group& group, Reporter& reporter) {
  return Training(job, group, reporter).run();
}

}  // namespace emosweep
