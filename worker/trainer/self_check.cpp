#include "worker/trainer/self_check.h"

#include <numeric>

#include "common/base/error.h"
#include "models/emotionic/emotionic.h"
#include "models/text/roberta.h"
#include "worker/trainer/backends/cards.h"
#include "worker/trainer/gradient.h"
#include "worker/trainer/made_up.h"

namespace emosweep {
namespace {

// Wider than a warp, and no multiple of one.
constexpr int width = 272;

// Whatever a device has worked out, by name.
class Results {
 public:
  // Errors are measured against its length, or against `least_scale`.
  void add(const std::string& name, const Tensor& value, double least_scale = 0) {
    const Tensor copy = value.detach().to(at::kCPU, at::kDouble);
    results_[name] = {copy, std::max(copy.norm().item<double>(), least_scale)};
  }

  // Some gradients are nothing but rounding error, so none counts as much smaller than the rest.
  void add(const std::string& step, const NamedTensors& gradients) {
    double largest = 0;
    for (const auto& entry : gradients) {
      largest = std::max(largest, entry.second.norm().item<double>());
    }
    for (const auto& [name, gradient] : gradients) {
      add(fmt::format("the gradient of {} in {}", name, step), gradient, largest / 1000);
    }
  }

  // Rounding may tip a ReLU, so the tolerances are wide. A wrong kernel is off by far more.
  void require_near(const Results& expected, Precision precision) const {
    const double tolerance = precision == Precision::bf16 ? 0.15 : 0.02;
    for (const auto& [name, wanted] : expected.results_) {
      const double error =
          (results_.at(name).value - wanted.value).norm().item<double>() / wanted.scale;
      if (!(error <= tolerance)) {
        throw Error("in {}, {} differs from the CPU's by {:.1f}%", name_of(precision), name,
                    100 * error);
      }
    }
  }

 private:
  struct Result {
    Tensor value;
    double scale = 0;
  };

  std::map<std::string, Result> results_;
};

void run_emotionic(ModelOptions options, const Recorder& recorder, Results& results) {
  options.settings = parse_json(R"({
    "dropout": 0.2, "hidden_size": 264, "attention": "immha", "attention_layers": 2, "heads": 4,
    "causal": true, "attention_scaled": true, "recurrence": "diagru", "recurrence_layers": 2,
    "mu_self": 3, "gamma_self": 1, "mu_other": 0, "gamma_other": 2,
    "decoder": "skipcrf", "decode": "viterbi", "contagion": "every_turn"})");
  const EmotionIc model(options);
  Dataset dataset = made_up_dialogues("meld");
  dataset[Split::train].resize(13);
  const Tensor features =
      Parameters(1, at::kCPU).uniform("x", {count_utterances(dataset), width}, 1);
  const Examples examples(dataset, features.detach(), options.device);
  const Group alone(options.device);
  Replayer replayer(model.parameters(), recorder);

  const auto step = [&](const std::string& name, const Selection& batch, Replayer* through) {
    const auto [loss, gradients] =
        batch_gradient(model, examples, batch, derive_seed(1, name), alone, through);
    results.add("the loss of " + name, loss);
    results.add(name, gradients);
  };
  // Two batches of one shape.
  const Selection all = examples.for_training();
  const Selection first(all.begin(), all.end() - 1);
  const Selection second(all.begin() + 1, all.end());
  step("EmotionIC", first, nullptr);
  step("a recorded step", first, recorder ? &replayer : nullptr);
  step("a replayed step", second, recorder ? &replayer : nullptr);

  for (const std::string decode : {"viterbi", "online"}) {
    options.settings.values["decode"] = decode;
    const Evaluation evaluation = EmotionIc(options).evaluate(examples.batch(all));
    results.add("the probabilities of " + decode, evaluation.probabilities);
    if (options.precision == Precision::fp32) {
      results.add("the labels of " + decode, evaluation.predicted);
    }
  }
}

void run_roberta(ModelOptions options, Results& results) {
  options.encoder = {.width = width, .inner_width = 300, .layers = 2, .heads = 4, .vocabulary = 50};
  options.pretrained = made_up_encoder(options.encoder);
  Parameters parameters(1, options.device);
  const Roberta roberta(parameters, options);
  Sequences sequences;
  for (const int length : {1, 40, 7}) {
    WrittenUtterance utterance{.row = length, .tokens = std::vector<int>(length)};
    std::ranges::iota(utterance.tokens, 1);
    sequences.add({0, {&utterance, 1}});
  }
  const Tensor states = roberta(sequences, {0.1F, 1});
  states.sin().sum().backward();
  results.add("RoBERTa's output", states);
  results.add("RoBERTa", parameters.take_gradients());
}

Results run_all(at::Device device, Precision precision, const Recorder& recorder) {
  const ModelOptions options{
      .feature_width = width, .labels = 7, .device = device, .precision = precision};
  Results results;
  run_emotionic(options, recorder, results);
  run_roberta(options, results);
  return results;
}

}  // namespace

void check_against_cpu(at::Device device, Precision precision, const Recorder& recorder) {
  const Results results = run_all(device, precision, recorder);
  const StockOps own_kernels(false);
  results.require_near(run_all(at::kCPU, precision, {}), precision);
}

void check_gpus() {
  for (at::DeviceIndex index = 0; const Card& card : list_cards()) {
    use_gpu(index);
    check_against_cpu({at::kCUDA, index}, Precision::fp32, graph_recorder());
    if (card.has_bf16()) {
      check_against_cpu({at::kCUDA, index}, Precision::bf16, graph_recorder());
    }
    ++index;
  }
}

}  // namespace emosweep
