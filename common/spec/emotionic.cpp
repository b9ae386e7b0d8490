#include <algorithm>

#include "common/spec/catalogue.h"
#include "common/spec/estimate.h"
#include "common/spec/training.h"

namespace emosweep {
namespace {

using domain::Choice;
using domain::Flag;
using domain::Integer;
using domain::Real;

constexpr Integer layers{1, 32};
constexpr Real midpoint{-1000, 1000};
constexpr Real steepness{0.001, 1000};

std::vector<SettingSpec> architecture_settings() {
  const Condition attends{"attention", {"immha", "mha", "self_only", "others_only"}};
  const Condition recurs{"recurrence", {"diagru", "gru", "self_only", "others_only"}};
  const Condition recalls_self{"recurrence", {"diagru", "self_only"}};
  const Condition recalls_other{"recurrence", {"diagru", "others_only"}};
  const Condition has_crf{"decoder", {"skipcrf", "linear_crf"}};
  return {
      {"hidden_size", Integer{1, 8192}, 768,
       "The width of DiaGRU, the feed-forward layers and the head."},
      {"attention", Choice{{"immha", "mha", "self_only", "others_only", "none"}}, "immha",
       "Attention over the dialogue."},
      {"attention_layers", layers, 3, "Layers of attention.", attends},
      {"heads", Integer{1, 256}, 8, "Attention heads; must divide the feature width.", attends},
      {"causal", Flag{}, true, "Hide later utterances.", attends},
      {"attention_scaled", Flag{}, false, "Divide scores by √(2 × head width).", attends},
      {"recurrence", Choice{{"diagru", "gru", "self_only", "others_only", "none"}}, "diagru",
       "Recurrence over the dialogue."},
      {"recurrence_layers", layers, 3, "Layers of recurrence.", recurs},
      {"mu_self", midpoint, 3.0, "The distance at which one's own state is halved.", recalls_self},
      {"gamma_self", steepness, 1.0, "How slowly one's own state fades.", recalls_self},
      {"mu_other", midpoint, 0.0, "The distance at which another's state is halved.",
       recalls_other},
      {"gamma_other", steepness, 2.0, "How slowly another's state fades.", recalls_other},
      {"decoder", Choice{{"skipcrf", "linear_crf", "softmax"}}, "skipcrf",
       "From emissions to labels."},
      {"crf_lr", learning_rates, 9e-3, "The learning rate of the transitions.", has_crf},
      {"decode", Choice{{"viterbi", "online"}}, "viterbi",
       "`online` labels an utterance without looking at later ones.", has_crf},
      {"contagion",
       Choice{{"every_turn", "on_speaker_change"}},
       "every_turn",
       "When a label has an edge from the last other speaker's.",
       {"decoder", {"skipcrf"}}},
  };
}

Settings preset(double lr, double crf_lr, int batch_size, double dropout, int attention_layers,
                int recurrence_layers, Settings more = {}) {
  more.values.insert({{"lr", lr},
                      {"crf_lr", crf_lr},
                      {"weight_decay", 1e-4},
                      {"batch_size", batch_size},
                      {"dropout", dropout},
                      {"attention_layers", attention_layers},
                      {"recurrence_layers", recurrence_layers}});
  return more;
}

MemoryNeed estimate_memory(const Settings& settings, const Scale& scale) {
  const auto count = [&](const char* name) -> double {
    return settings.has(name) ? settings.integer(name) : 0;
  };
  const double width = scale.encoder.width;
  const double hidden = count("hidden_size");
  const double attending = count("attention_layers");
  const double recurring = count("recurrence_layers");
  const double weights = attending * width * (5 * width + 2 * hidden) +
                         recurring * 4 * hidden * (std::max(width, hidden) + 2 * hidden) +
                         hidden * (2 * width + hidden);
  const double pairs = 3 * count("heads") * scale.dialogue_length;
  const double for_an_utterance = (attending + 1) * (12 * width + 3 * hidden + pairs) +
                                  (recurring + 1) * 20 * hidden + 6 * width;
  // A batch of long dialogues may have half as many utterances again as the mean one.
  const double utterances =
      std::min<double>(scale.utterances, 1.5 * count("batch_size") * scale.dialogue_length);
  return memory_need(trained_weight_bytes * weights +
                         sizeof(float) * (utterances * for_an_utterance + scale.utterances * width),
                     "lower batch_size or hidden_size");
}

Assessment assess(const Settings& settings, const Scale& scale) {
  Assessment assessment{estimate_memory(settings, scale)};
  if (settings.has("heads") && scale.encoder.width % settings.integer("heads") != 0) {
    assessment.refusal = {{"heads", "encoder.dim", "encoder.name"},
                          fmt::format("{} heads do not divide the feature width, {}",
                                      settings.integer("heads"), scale.encoder.width)};
  }
  return assessment;
}

}  // namespace

ModelSpec emotionic_spec() {
  ModelSpec spec{.name = "emotionic", .assess = assess};
  // On roberta-base's features the best epoch comes early, so the searches ran no longer than this.
  const Settings stopped_early{{{"epochs", 20}, {"patience", 4}}};
  const Settings small_and_short{{{"hidden_size", 256}, {"epochs", 4}}};
  spec.presets = {
      // The paper's Table 2.
      {"iemocap", preset(2e-5, 7e-3, 32, 0.3, 5, 3)},
      {"dailydialog", preset(2e-5, 1e-3, 128, 0.3, 6, 3)},
      {"meld", preset(5e-5, 9e-3, 128, 0.3, 3, 3)},
      {"emorynlp", preset(3e-5, 1e-4, 128, 0.4, 4, 2)},
      // The best on validation of the searches in docs/results.
      {"dailydialog-base", preset(4e-4, 1e-4, 64, 0.3, 1, 1, small_and_short)},
      {"meld-base", preset(1.083e-4, 1.818e-4, 32, 0.4, 2, 2, stopped_early)},
      {"emorynlp-base", preset(1.66e-4, 2.363e-3, 16, 0.4, 1, 2, stopped_early)},
  };
  for (const auto& part : {training_settings(), encoder_settings(), architecture_settings()}) {
    spec.settings.append_range(part);
  }
  return spec;
}

}  // namespace emosweep
