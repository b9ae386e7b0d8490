#include "models/text/ngrams.h"

#include <optional>
#include <string>

#include "common/base/random.h"
#include "models/text/pattern.h"

namespace emosweep {

Tensor hash_ngrams(std::span<const std::string_view> texts, int width, std::uint64_t seed) {
  const Pattern capitals(R"(\p{Lu}+)");
  const Pattern tokens(R"(\w+|\S)");
  const Tensor counts = at::zeros({std::ssize(texts), width});
  float* row = floats(counts);
  for (const std::string_view text : texts) {
    const auto count = [&](std::uint64_t hash) {
      row[(hash / 2) % width] += hash % 2 == 0 ? 1 : -1;
    };
    const std::string lower = capitals.replace_all(text, R"(\L$0)");
    std::optional<std::uint64_t> previous;
    for (const std::string_view token : tokens.find_all(lower)) {
      const std::uint64_t hash = derive_seed(seed, token);
      count(hash);
      if (previous) {
        count(derive_seed(*previous, hash));
      }
      previous = hash;
    }
    row += width;
  }
  return counts.div_(counts.norm(2, 1, /*keepdim=*/true).clamp_min_(1));
}

}  // namespace emosweep
