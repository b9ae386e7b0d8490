#include "common/spec/catalogue.h"
#include "common/spec/estimate.h"
#include "common/spec/training.h"

namespace emosweep {
namespace {

Assessment assess(const Settings& settings, const Scale& scale) {
  const EncoderShape& encoder = scale.encoder;
  return {memory_need(trained_weight_bytes * encoder.count_weights() +
                          activation_bytes(encoder, tokens_at_once(settings, encoder, 1)),
                      "lower token_budget, or take a smaller encoder.name")};
}

}  // namespace

ModelSpec roberta_spec() {
  ModelSpec spec{"roberta", text_model_settings(2048), {}, /*reads_text=*/true, assess};
  spec.settings.insert(
      spec.settings.end(),
      {{"context", domain::Integer{0, 512, "all"}, 0,
        "How many earlier utterances are read with each one; `all` is as many as fit."},
       {"speaker_names", domain::Choice{{"with_context", "always", "never"}}, "with_context",
        "When an utterance is written with its speaker's name."}});
  return spec;
}

}  // namespace emosweep
