#include "worker/trainer/made_up.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/base/random.h"

namespace emosweep {
namespace {

// A dialogue has `shortest` turns, and `spread` times a uniform draw to the power of `skew` more.
struct Likeness {
  int dialogues;
  int shortest;
  int spread;
  double skew;
  int most_speakers;
  int keeps_the_floor;  // In per cent of the turns.
};

constexpr Likeness meld{1038, 1, 24, 1.65, 4, 25};       // 9.6 turns on average
constexpr Likeness iemocap{120, 8, 103, 1.5, 2, 27};     // 48.7
constexpr Likeness dailydialog{1280, 2, 26, 3.2, 2, 0};  // 7.8, and a ninth of the dialogues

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

}  // namespace

Dataset made_up_dialogues(std::string_view like) {
  const Likeness shape = like == "iemocap" ? iemocap : like == "dailydialog" ? dailydialog : meld;
  Random random(1);
  Dataset dataset{.labels = std::vector<std::string>(7)};
  dataset[Split::train].resize(shape.dialogues);
  for (Dialogue& dialogue : dataset[Split::train]) {
    const int length =
        shape.shortest + static_cast<int>(shape.spread * std::pow(random.uniform(), shape.skew));
    const int speakers = 2 + random.below(shape.most_speakers - 1);
    for (int t = 0, speaker = 0; t < length; ++t) {
      dialogue.utterances.push_back(
          {std::to_string(speaker), made_up_text(random), random.below(7)});
      if (random.below(100) >= shape.keeps_the_floor) {
        speaker = (speaker + 1 + random.below(speakers - 1)) % speakers;
      }
    }
  }
  return dataset;
}

NamedTensors made_up_encoder(const EncoderShape& shape) {
  Parameters parameters(1, at::kCPU);
  for (const auto& [name, sizes] : shape.weights()) {
    const std::string whole = std::string(roberta_prefix) + name;
    name.ends_with("LayerNorm.weight")
        ? parameters.constant(whole, sizes, 1)
        : parameters.uniform(whole, sizes, 1 / std::sqrt(shape.width));
  }
  return parameters.snapshot();
}

}  // namespace emosweep
