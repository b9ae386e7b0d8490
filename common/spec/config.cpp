#include "common/spec/config.h"

#include "common/spec/estimate.h"

namespace emosweep {

Resolver::Resolver(const SweepFile& file, const PlanContext& context)
    : file_(file), context_(context) {
  if (const Json vectors = context.dataset.value("vectors", Json()); !vectors.is_null()) {
    vector_width_ = vectors.at("width");
  }
  const Json& splits = context.dataset.at("splits");
  for (const Json& split : splits) {
    scale_.utterances += split.at("utterances").get<std::int64_t>();
  }
  const Json& train = splits.at("train");
  scale_.dialogue_length = train.at("utterances").get<double>() / train.at("dialogues").get<int>();
}

Settings Resolver::resolve(const Variant& variant, const Settings& point) const {
  // `insert` keeps what is there, so the strongest layer comes first.
  Settings given = variant.overrides;
  for (const Settings* layer : {&point, &file_.fixed, &variant.preset}) {
    given.values.insert(layer->values.begin(), layer->values.end());
  }
  if (!variant.model->reads_text && vector_width_ > 0) {
    given.values.emplace("encoder.name", std::string(imported_encoder));
  }
  return variant.model->resolve(given);
}

Assessment Resolver::assess(Config& config, const Variant* variant) {
  try {
    scale_.encoder = encoder_of(config);
  } catch (const InputError& error) {
    file_.mention({"encoder.name"}, variant).refuse("{}", error.what());
  }
  Assessment assessment = config.model->assess(config.settings, scale_);
  config.memory = assessment.memory;
  if (!config.model->reads_text && !config.settings.is("encoder.name", imported_encoder)) {
    Settings settings;
    std::ranges::copy_if(config.settings.values,
                         std::inserter(settings.values, settings.values.end()),
                         [](const auto& entry) { return entry.first.starts_with("encoder."); });
    config.encoding = {settings, encoding_memory(settings, scale_)};
  }
  return assessment;
}

EncoderShape Resolver::encoder_of(const Config& config) {
  const std::string& name = config.settings.text("encoder.name");
  if (is_roberta(name)) {
    if (!shapes_.contains(name)) {
      shapes_[name] = context_.encoder_shape(name);
    }
    return shapes_.at(name);
  }
  if (config.model->reads_text) {
    throw InputError("{} fine-tunes a RoBERTa, and {} is none", config.model->name, name);
  }
  if (name == ngrams_encoder) {
    return {config.settings.integer("encoder.dim")};
  }
  if (vector_width_ == 0) {
    throw InputError("cannot be imported, since the dataset came with no vectors");
  }
  return {vector_width_};
}

}  // namespace emosweep
