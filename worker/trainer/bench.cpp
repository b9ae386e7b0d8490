#include <algorithm>
#include <cmath>
#include <functional>

#include "common/base/file.h"
#include "common/base/random.h"
#include "common/base/stopwatch.h"
#include "models/layers/product.h"
#include "worker/trainer/inputs.h"
#include "worker/trainer/jobs.h"
#include "worker/trainer/learner.h"
#include "worker/trainer/machine.h"

namespace emosweep {
namespace {

// About as long as MELD's utterances: 1 to 60 tokens, 11 on average.
std::string made_up_text(Random& random) {
  constexpr std::array words{" you", " I", " the", " know", " that", " what", " just", " okay"};
  std::string text = "Oh";
  const double length = -6 * std::log((1 - random.uniform()) * (1 - random.uniform()));
  for (int token = 1; token < std::min(std::floor(length), 60.0); ++token) {
    text += words.at(random.below(words.size()));
  }
  return text;
}

// As many as MELD has for training, and like them 1 to 24 turns long, 9.6 on average.
Dataset made_up_dialogues() {
  Random random(1);
  Dataset dataset{.labels = std::vector<std::string>(7)};
  dataset[Split::train].resize(1038);
  for (Dialogue& dialogue : dataset[Split::train]) {
    const int length = 1 + static_cast<int>(24 * std::pow(random.uniform(), 1.65));
    const int speakers = 2 + random.below(3);
    for (int t = 0; t < length; ++t) {
      dialogue.utterances.push_back(
          {std::to_string(random.below(speakers)), made_up_text(random), random.below(7)});
    }
  }
  return dataset;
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

}  // namespace

Outcome bench(const RankJob& job, const Group& group, Reporter& reporter) {
  const Dataset dataset = job.inputs.contains(file_name::dataset)
                              ? parse_dataset(read_file(job.inputs.at(file_name::dataset)))
                              : made_up_dialogues();
  const Settings& settings = job.task.settings;
  const Examples examples = make_examples(job, dataset, group.device(), [&] {
    return at::randn({count_utterances(dataset), settings.integer("encoder.dim")});
  });
  double product_rate = best_product_rate(group.device(), job.precision);
  Learner learner(job, examples, dataset.labels.size(), group);
  learner.step(learner.batches(0).front()).item();  // Warms up.

  const std::vector<Selection> batches = timed_batches(learner, settings);
  const Stopwatch stopwatch;
  Tensor loss;
  for (double done = 0; const Selection& batch : batches) {
    loss = learner.step(batch);
    reporter.progress(++done / batches.size());
  }
  loss.item();  // Waits for a GPU.
  const double seconds = stopwatch.seconds();
  const double memory = peak_rss_mb();
  product_rate = std::max(product_rate, best_product_rate(group.device(), job.precision));

  double utterances = 0;
  double flops = 0;
  std::vector<std::vector<int>> rows;
  for (const Selection& batch : batches) {
    utterances += count_utterances(batch);
    flops += learner.model().training_flops(examples.batch(batch));
    std::ranges::transform(batch, std::back_inserter(rows.emplace_back()), &Example::first_row);
  }
  return Succeeded{.details = {{"utterances_per_second", utterances / seconds},
                               {"gemm_share", flops / seconds / (product_rate * job.ranks)},
                               {"gemm_gflops", product_rate / 1e9},
                               {"mflop_per_utterance", flops / utterances / 1e6},
                               {"peak_rss_mb", memory},
                               {"precision", job.precision},
                               {"device", job.device},
                               {"ranks", job.ranks},
                               {"threads", job.threads},
                               {"batches", rows}}};
}

}  // namespace emosweep
