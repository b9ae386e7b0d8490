#include <algorithm>
#include <cmath>
#include <functional>

#include "common/base/file.h"
#include "common/base/stopwatch.h"
#include "models/layers/product.h"
#include "worker/trainer/features.h"
#include "worker/trainer/inputs.h"
#include "worker/trainer/jobs.h"
#include "worker/trainer/learner.h"
#include "worker/trainer/machine.h"
#include "worker/trainer/made_up.h"

namespace emosweep {
namespace {

// The best FLOP/s seen on a large product, by our route or by libtorch's own.
double best_product_rate(at::Device device, Precision precision) {
  const std::int64_t size = device.is_cuda() ? 8192 : 2048;
  const Tensor matrix = at::randn({size, size}, device).to(operand_type(precision));
  const RightFactor factor(matrix, matrix.scalar_type());
  const std::array<std::function<Tensor()>, 2> routes{[&] { return factor.multiply(matrix); },
                                                      [&] { return at::mm(matrix, matrix); }};
  double best = 0;
  for (const auto& route : routes) {
    for (const Stopwatch trying; trying.seconds() < 0.5;) {
      const Stopwatch stopwatch;
      route()[0][0].item();  // Waits for a GPU.
      best = std::max(best, 2 * std::pow(size, 3) / stopwatch.seconds());
    }
  }
  return best;
}

std::vector<Selection> timed_batches(const Learner& learner, const Settings& settings) {
  std::vector<Selection> batches;
  const auto wants_more = [&](int epoch) {
    return settings.has("steps") ? std::ssize(batches) < settings.integer("steps")
                                 : epoch <= settings.integer("epochs");
  };
  for (int epoch = 1; wants_more(epoch); ++epoch) {
    for (const Selection& batch : learner.batches(epoch)) {
      if (wants_more(epoch)) {
        batches.push_back(batch);
      }
    }
  }
  return batches;
}

// What was timed.
struct Timing {
  double seconds = 0;
  double utterances = 0;
  double flops = 0;
  std::vector<std::vector<int>> batches;  // The first row of each example.
};

Timing time_training(const RankJob& job, const Dataset& dataset, const Group& group,
                     Reporter& reporter) {
  const Settings& settings = job.task.settings;
  const Examples examples = make_examples(job, dataset, group.device(), [&] {
    return at::randn({count_utterances(dataset), settings.integer("encoder.dim")});
  });
  Learner learner(job, examples, dataset.labels.size(), group);
  const std::vector<Selection> batches = timed_batches(learner, settings);
  // A job records each shape once, and then takes thousands of steps.
  const bool records = group.device().is_cuda() && examples.feature_width() > 0;
  for (const Selection& batch : records ? batches : std::vector(1, learner.batches(0).front())) {
    learner.step(batch).item();
  }

  const Stopwatch stopwatch;
  Tensor loss;
  for (double done = 0; const Selection& batch : batches) {
    loss = learner.step(batch);
    reporter.progress(++done / batches.size());
  }
  loss.item();  // Waits for a GPU.
  Timing timing{stopwatch.seconds()};
  for (const Selection& batch : batches) {
    timing.utterances += count_utterances(batch);
    timing.flops += learner.model().training_flops(examples.batch(batch));
    std::ranges::transform(batch, std::back_inserter(timing.batches.emplace_back()),
                           &Example::first_row);
  }
  return timing;
}

// With the reading of the weights and the tokenizer.
Timing time_extraction(const RankJob& job, Dataset dataset, const Group& group,
                       Reporter& reporter) {
  auto dialogues = std::move(dataset[Split::train]);
  dialogues.resize(std::min<std::size_t>(dialogues.size(), job.task.settings.integer("dialogues")));
  dataset.splits = {std::move(dialogues)};
  const Stopwatch stopwatch;
  const Features features = extract_features(job, dataset, group, reporter);
  features.values[0][0].item();  // Waits for a GPU.
  return {stopwatch.seconds(), static_cast<double>(features.values.size(0)), features.flops};
}

}  // namespace

Outcome bench(const RankJob& job, const Group& group, Reporter& reporter) {
  const Settings& settings = job.task.settings;
  const Dataset dataset = job.inputs.contains(file_name::dataset)
                              ? parse_dataset(read_file(job.inputs.at(file_name::dataset)))
                              : made_up_dialogues(settings.text("like"));
  double product_rate = best_product_rate(group.device(), job.precision);
  const auto [seconds, utterances, flops, batches] =
      settings.has("dialogues") ? time_extraction(job, dataset, group, reporter)
                                : time_training(job, dataset, group, reporter);
  const double memory = peak_rss_mb();
  product_rate = std::max(product_rate, best_product_rate(group.device(), job.precision));
  return Succeeded{.details = {{"utterances_per_second", utterances / seconds},
                               {"gemm_share", flops / seconds / (product_rate * job.ranks)},
                               {"gemm_gflops", product_rate / 1e9},
                               {"mflop_per_utterance", flops / utterances / 1e6},
                               {"peak_rss_mb", memory},
                               {"precision", job.precision},
                               {"device", job.device},
                               {"ranks", job.ranks},
                               {"threads", job.threads},
                               {"batches", batches}}};
}

}  // namespace emosweep
