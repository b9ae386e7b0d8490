#include "worker/trainer/inputs.h"

#include "common/base/file.h"
#include "common/base/random.h"
#include "models/layers/safetensors.h"
#include "models/registry.h"
#include "models/text/roberta.h"

namespace emosweep {

EncoderShape read_encoder_shape(const RankJob& job) {
  return EncoderShape::read(parse_json(read_file(job.inputs.at(file_name::encoder_config))),
                            "the encoder");
}

Tensor load_features(const RankJob& job) {
  return load_safetensors(job.inputs.at(file_name::features)).at(features_tensor);
}

Script write_script(const RankJob& job, const Dataset& dataset, const Reading& reading) {
  const Tokenizer tokenizer(parse_json(read_file(job.inputs.at(file_name::encoder_tokenizer))));
  return {dataset, tokenizer, reading, read_encoder_shape(job).max_tokens()};
}

Examples make_examples(const RankJob& job, const Dataset& dataset, at::Device device,
                       const std::function<Tensor()>& features) {
  const Settings& settings = job.task.settings;
  const auto reading = reading_of(job.task.model, settings);
  Examples examples = reading ? Examples(dataset, write_script(job, dataset, *reading),
                                         settings.integer("token_budget"), device)
                              : Examples(dataset, features(), device);
  examples.squeeze(job.squeeze);
  return examples;
}

std::unique_ptr<Model> make_model(const RankJob& job, const Examples& examples, int labels,
                                  at::Device device) {
  ModelOptions options{.settings = job.task.settings,
                       .feature_width = examples.feature_width(),
                       .labels = labels,
                       .seed = derive_seed(job.task.seed, "weights"),
                       .device = device,
                       .precision = job.precision};
  const bool reads_text = reading_of(job.task.model, job.task.settings).has_value();
  if (reads_text) {
    options.encoder = read_encoder_shape(job);
  }
  if (job.inputs.contains(file_name::weights)) {
    options.trained = load_safetensors(job.inputs.at(file_name::weights));
  } else if (reads_text) {
    options.pretrained = load_encoder_weights(job.inputs.at(file_name::encoder_weights));
  }
  return make_model(job.task.model, options);
}

}  // namespace emosweep
