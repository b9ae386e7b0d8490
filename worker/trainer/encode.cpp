#include <map>
#include <string_view>

#include "common/base/file.h"
#include "common/base/stopwatch.h"
#include "common/job/dataset.h"
#include "models/layers/safetensors.h"
#include "models/text/ngrams.h"
#include "models/text/roberta.h"
#include "models/text/tokenizer.h"
#include "worker/trainer/batching.h"
#include "worker/trainer/jobs.h"

namespace emosweep {
namespace {

struct Encoded {
  Tensor features;
  std::vector<std::string> warnings;
};

std::vector<std::string_view> all_texts(const Dataset& dataset) {
  std::vector<std::string_view> texts;
  for (const Split split : all_splits) {
    for (const Dialogue& dialogue : dataset[split]) {
      for (const Utterance& utterance : dialogue.utterances) {
        texts.emplace_back(utterance.text);
      }
    }
  }
  return texts;
}

// People say "Yeah." a lot, so each different text is encoded once.
struct DistinctSequences {
  std::vector<std::vector<int>> sequences;
  std::vector<int> of_text;  // An index into `sequences`.
  int cut = 0;
};

DistinctSequences tokenize(const std::vector<std::string_view>& texts, const Tokenizer& tokenizer,
                           int max_tokens) {
  DistinctSequences distinct;
  std::map<std::vector<int>, int> numbers;
  for (const std::string_view text : texts) {
    std::vector<int> tokens = tokenizer.encode(text);
    if (std::ssize(tokens) > max_tokens) {
      tokens.erase(tokens.begin() + max_tokens - 1, tokens.end() - 1);
      ++distinct.cut;
    }
    const auto [entry, is_new] = numbers.try_emplace(tokens, numbers.size());
    if (is_new) {
      distinct.sequences.push_back(std::move(tokens));
    }
    distinct.of_text.push_back(entry->second);
  }
  return distinct;
}

Encoded encode_with_roberta(const RankJob& job, const std::vector<std::string_view>& texts,
                            const Group& group, Reporter& reporter) {
  const auto json_input = [&](const char* name) {
    return parse_json(read_file(job.inputs.at(name)));
  };
  const Roberta roberta(json_input(file_name::encoder_config),
                        load_safetensors(job.inputs.at(file_name::encoder_weights)), group.device(),
                        job.precision);
  const auto [sequences, of_text, cut] =
      tokenize(texts, Tokenizer(json_input(file_name::encoder_tokenizer)), roberta.max_tokens());

  constexpr std::int64_t batch_tokens = 2048;
  const auto runs = cut_into_runs(sequences, batch_tokens, std::ranges::ssize);
  const Tensor states = at::zeros({std::ssize(sequences), roberta.width()}, group.device());
  for (std::size_t index = 0; index < runs.size(); ++index) {
    if (group.takes(index)) {
      const auto run = runs[index];
      states.narrow(0, run.data() - sequences.data(), run.size())
          .copy_(roberta.first_token_states(run));
      reporter.progress(static_cast<double>(index + 1) / runs.size());
    }
  }
  group.sum(states);

  Encoded encoded{states.index_select(0, index_tensor(of_text, group.device()))};
  if (cut > 0) {
    encoded.warnings.push_back(fmt::format("{} utterances were cut to the encoder's {} tokens", cut,
                                           roberta.max_tokens()));
  }
  return encoded;
}

}  // namespace

Outcome encode(const RankJob& job, const Group& group, Reporter& reporter) {
  const Stopwatch stopwatch;
  const Settings& settings = job.task.settings;
  const Dataset dataset = parse_dataset(read_file(job.inputs.at(file_name::dataset)));
  const auto texts = all_texts(dataset);
  const auto [features, warnings] =
      settings.text("encoder.name") == ngrams_encoder
          ? Encoded{hash_ngrams(texts, settings.integer("encoder.dim"),
                                settings.integer("encoder.seed"))}
          : encode_with_roberta(job, texts, group, reporter);
  if (group.rank() == 0) {
    save_safetensors(job.output / file_name::features, {{"features", features}});
  }
  reporter.log(fmt::format("encoded {} utterances with {} in {:.1f} s", texts.size(),
                           settings.text("encoder.name"), stopwatch.seconds()));
  return Succeeded{.details = {{"utterances", texts.size()}, {"width", features.size(1)}},
                   .warnings = warnings};
}

}  // namespace emosweep
