#include <algorithm>
#include <cmath>
#include <functional>

#include <sys/resource.h>

#include "common/base/file.h"
#include "common/base/random.h"
#include "common/base/stopwatch.h"
#include "models/layers/product.h"
#include "worker/trainer/jobs.h"
#include "worker/trainer/learner.h"

namespace emosweep {
namespace {

// As many as MELD has for training, and like them 1 to 24 turns long, 9.6 on average.
Dataset made_up_dialogues() {
  Random random(1);
  Dataset dataset{.labels = std::vector<std::string>(7)};
  dataset[Split::train].resize(1038);
  for (Dialogue& dialogue : dataset[Split::train]) {
    const int length = 1 + static_cast<int>(24 * std::pow(random.uniform(), 1.65));
    const int speakers = 2 + random.below(3);
    for (int t = 0; t < length; ++t) {
      dialogue.utterances.push_back({std::to_string(random.below(speakers)), "", random.below(7)});
    }
  }
  return dataset;
}

std::int64_t count_rows(const Dataset& dataset) {
  std::int64_t rows = 0;
  for (const auto& split : dataset.splits) {
    for (const Dialogue& dialogue : split) {
      rows += std::ssize(dialogue.utterances);
    }
  }
  return rows;
}

// The best FLOP/s seen on a large product, by our route or by libtorch's own.
double best_product_rate(at::Device device, Precision precision) {
  const std::int64_t size = device.is_cuda() ? 8192 : 2048;
  const Tensor matrix = at::randn({size, size}, device).to(operand_type(precision));
  const RightFactor factor(matrix, precision);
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

double peak_rss_mb() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss / 1024.0;
}

}  // namespace

Outcome bench(const RankJob& job, const Group& group, Reporter& reporter) {
  const Dataset dataset = job.inputs.contains(file_name::dataset)
                              ? parse_dataset(read_file(job.inputs.at(file_name::dataset)))
                              : made_up_dialogues();
  const Settings& settings = job.task.settings;
  const Examples examples(
      dataset, at::randn({count_rows(dataset), settings.integer("encoder.dim")}), group.device());
  double product_rate = best_product_rate(group.device(), job.precision);
  Learner learner(job, examples, dataset.labels.size(), group);
  learner.step(learner.batches(0).front()).item();  // Warms up.

  const int epochs = settings.integer("epochs");
  const Stopwatch stopwatch;
  for (int epoch = 1; epoch <= epochs; ++epoch) {
    Tensor loss;
    for (const Selection& batch : learner.batches(epoch)) {
      loss = learner.step(batch);
    }
    reporter.log(fmt::format("epoch {}/{}  loss {:.1f}", epoch, epochs, loss.item<double>()));
  }
  const double speed = epochs * count_utterances(examples.all(Split::train)) / stopwatch.seconds();
  const double memory = peak_rss_mb();
  product_rate = std::max(product_rate, best_product_rate(group.device(), job.precision));

  const double flops = learner.model().training_flops();
  return Succeeded{.details = {{"utterances_per_second", speed},
                               {"gemm_share", speed * flops / (product_rate * job.ranks)},
                               {"gemm_gflops", product_rate / 1e9},
                               {"mflop_per_utterance", flops / 1e6},
                               {"peak_rss_mb", memory},
                               {"precision", job.precision},
                               {"device", job.device},
                               {"ranks", job.ranks},
                               {"threads", job.threads}}};
}

}  // namespace emosweep
