#include "common/spec/catalogue.h"

namespace emosweep {
namespace {

using domain::Choice;
using domain::Flag;
using domain::Integer;
using domain::Real;

constexpr Real rate{0, 100};
constexpr Integer layers{1, 32};
constexpr Real midpoint{-1000, 1000};
constexpr Real steepness{0.001, 1000};

std::vector<SettingSpec> training_settings() {
  return {
      {"epochs", Integer{1, 100'000}, 100, "The most passes over the training split."},
      {"patience", Integer{0, 100'000}, 20,
       "Stop after this many epochs without a better validation score; 0 never stops."},
      {"batch_size", Integer{1, 100'000}, 32, "Dialogues in a step, over all ranks."},
      {"lr", rate, 5e-5, "Adam's learning rate."},
      {"weight_decay", rate, 1e-4, "Plain L2, added to the gradient."},
      {"dropout", Real{0, 0.99}, 0.3, "The share of activations dropped in training."},
      {"grad_clip", Real{0, 1e6}, 0.0, "The largest gradient norm; 0 does not clip."},
      {"precision", Choice{{"auto", "fp32", "bf16"}}, "auto",
       "Of the operands of matrix products. `auto` takes bf16 where the hardware has it."},
  };
}

std::vector<SettingSpec> encoder_settings() {
  const Condition hashed{"encoder.name", {"ngrams"}};
  return {
      {"encoder.name", domain::EncoderName{}, "FacebookAI/roberta-base",
       "A RoBERTa model on Hugging Face, or `ngrams` for quick trials."},
      {"encoder.finetune_epochs", Integer{0, 0}, 0,
       "The encoder is frozen: fine-tuning is not supported yet."},
      {"encoder.dim", Integer{1, 8192}, 256, "The width of the features.", hashed},
      {"encoder.seed", Integer{0, 1LL << 32}, 1, "The seed of the hash.", hashed},
  };
}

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
      {"crf_lr", rate, 9e-3, "The learning rate of the transitions.", has_crf},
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
                int recurrence_layers) {
  return {{{"lr", lr},
           {"crf_lr", crf_lr},
           {"weight_decay", 1e-4},
           {"batch_size", batch_size},
           {"dropout", dropout},
           {"attention_layers", attention_layers},
           {"recurrence_layers", recurrence_layers}}};
}

}  // namespace

ModelSpec emotionic_spec() {
  // The presets are the paper's Table 2.
  ModelSpec spec{.name = "emotionic",
                 .presets = {{"iemocap", preset(2e-5, 7e-3, 32, 0.3, 5, 3)},
                             {"dailydialog", preset(2e-5, 1e-3, 128, 0.3, 6, 3)},
                             {"meld", preset(5e-5, 9e-3, 128, 0.3, 3, 3)},
                             {"emorynlp", preset(3e-5, 1e-4, 128, 0.4, 4, 2)}}};
  for (const auto& part : {training_settings(), encoder_settings(), architecture_settings()}) {
    spec.settings.insert(spec.settings.end(), part.begin(), part.end());
  }
  return spec;
}

}  // namespace emosweep
