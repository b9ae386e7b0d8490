#include "common/spec/training.h"

namespace emosweep {
namespace {

using domain::Choice;
using domain::Integer;
using domain::Real;

constexpr Integer batch_sizes{1, 100'000};

SettingSpec epochs(int usual) {
  return {"epochs", Integer{1, 100'000}, usual, "The most passes over the training split."};
}

SettingSpec patience(int usual) {
  return {"patience", Integer{0, 100'000}, usual,
          "Stop after this many epochs without a better validation score; 0 never stops."};
}

SettingSpec dropout(double usual) {
  return {"dropout", Real{0, 0.99}, usual, "The share of activations dropped in training."};
}

SettingSpec grad_clip(double usual) {
  return {"grad_clip", Real{0, 1e6}, usual, "The largest gradient norm; 0 does not clip."};
}

SettingSpec precision() {
  return {"precision", Choice{{"auto", "fp32", "bf16"}}, "auto",
          "Of the operands of matrix products. `auto` takes bf16 where the hardware has it."};
}

SettingSpec encoder_name(const std::string& more_help) {
  return {"encoder.name", domain::EncoderName{}, "FacebookAI/roberta-base",
          "A RoBERTa from `encoder add` or on Hugging Face." + more_help};
}

std::vector<SettingSpec> fine_tuning_settings(int token_budget) {
  return {
      {"batch_size", batch_sizes, 32, "Utterances in a step, over all ranks."},
      {"lr", learning_rates, 2e-5, "AdamW's highest learning rate."},
      {"warmup", Real{0, 1}, 0.06, "The share of the steps in which the rate rises."},
      {"weight_decay", learning_rates, 0.01, "Decoupled, and of matrices only."},
      dropout(0.1),
      grad_clip(1),
      {"token_budget", Integer{1, 1 << 20}, token_budget,
       "The most tokens that a rank works on at once. It changes memory and speed, not results."},
  };
}

}  // namespace

std::vector<SettingSpec> training_settings() {
  return {
      epochs(100),
      patience(20),
      {"batch_size", batch_sizes, 32, "Dialogues in a step, over all ranks."},
      {"lr", learning_rates, 5e-5, "Adam's learning rate."},
      {"weight_decay", learning_rates, 1e-4, "Plain L2, added to the gradient."},
      dropout(0.3),
      grad_clip(0),
      precision(),
  };
}

std::vector<SettingSpec> text_model_settings(int token_budget) {
  std::vector<SettingSpec> settings = fine_tuning_settings(token_budget);
  settings.insert(settings.begin(), {encoder_name(""), epochs(3), patience(0)});
  settings.push_back(precision());
  return settings;
}

std::vector<SettingSpec> encoder_settings() {
  const Condition hashed{"encoder.name", {std::string(ngrams_encoder)}};
  const Condition imported{"encoder.name", {std::string(imported_encoder)}};
  const Condition no_roberta{"encoder.name", {hashed.values[0], imported.values[0]}};
  const Condition frozen{"encoder.finetune_epochs", {"0"}};
  std::vector<SettingSpec> settings{
      encoder_name(" `ngrams` is for quick trials. `imported` is the dataset's own vectors, and "
                   "the default if it has any."),
      {"encoder.dim", Integer{1, 8192}, 256, "The width of the features.", hashed},
      {"encoder.finetune_epochs",
       Real{0, 1000},
       3.0,
       "Epochs of utterance classification before features are taken, which may be a fraction; 0 "
       "leaves it frozen.",
       {},
       {no_roberta}},
      {"encoder.seed",
       Integer{0, 1LL << 32},
       1,
       "Of the fine-tuning or the hash.",
       {},
       {imported, frozen}},
  };
  for (SettingSpec& setting : fine_tuning_settings(2048)) {
    setting.name.insert(0, "encoder.");
    setting.unless = {no_roberta, frozen};
    settings.push_back(setting);
  }
  return settings;
}

}  // namespace emosweep
