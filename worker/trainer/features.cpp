#include "worker/trainer/features.h"

#include <functional>
#include <map>
#include <string_view>

#include "models/text/ngrams.h"
#include "models/text/roberta.h"
#include "worker/trainer/batching.h"
#include "worker/trainer/inputs.h"

namespace emosweep {
namespace {

Tensor count_ngrams(const Settings& settings, const Dataset& dataset) {
  std::vector<std::string_view> texts;
  for (const auto& split : dataset.splits) {
    for (const Dialogue& dialogue : split) {
      for (const Utterance& utterance : dialogue.utterances) {
        texts.emplace_back(utterance.text);
      }
    }
  }
  return hash_ngrams(texts, settings.integer("encoder.dim"), settings.integer("encoder.seed"));
}

// People say "Yeah." a lot, so each different text is encoded once.
struct Distinct {
  std::vector<Passage> passages;
  std::vector<int> of_row;  // An index into `passages`.
};

Distinct find_distinct(const Script& script) {
  Distinct distinct;
  std::map<std::vector<int>, int> numbers;
  for (int row = 0; row < script.rows(); ++row) {
    const Passage passage = script.passage(row);
    const auto [entry, is_new] = numbers.try_emplace(passage.target().tokens, numbers.size());
    if (is_new) {
      distinct.passages.push_back(passage);
    }
    distinct.of_row.push_back(entry->second);
  }
  return distinct;
}

}  // namespace

Features extract_features(const RankJob& job, const Dataset& dataset, const Group& group,
                          Reporter& reporter, const NamedTensors& fine_tuned) {
  if (job.task.settings.is("encoder.name", ngrams_encoder)) {
    return {count_ngrams(job.task.settings, dataset)};
  }
  if (job.task.settings.is("encoder.name", imported_encoder)) {
    return {load_features(job)};
  }
  const at::NoGradGuard no_grad;
  Parameters parameters(0, group.device(),
                        fine_tuned.empty()
                            ? load_encoder_weights(job.inputs.at(file_name::encoder_weights))
                            : fine_tuned);
  const EncoderShape shape = read_encoder_shape(job);
  const Roberta roberta(parameters, {.precision = job.precision, .encoder = shape});
  const Script script = write_script(job, dataset, {});
  const auto [passages, of_row] = find_distinct(script);

  const std::int64_t batch_tokens = 2048 >> job.squeeze;
  const auto runs = cut_into_runs(passages, batch_tokens, std::mem_fn(&Passage::count_tokens));
  const Tensor states = at::zeros({std::ssize(passages), shape.width}, group.device());
  double flops = 0;
  for (std::size_t index = 0; index < runs.size(); ++index) {
    Sequences sequences;
    for (const Passage& passage : runs[index]) {
      sequences.add(passage);
    }
    flops += roberta.training_flops(sequences) / 3;
    if (group.takes(index)) {
      states.narrow(0, runs[index].data() - passages.data(), runs[index].size())
          .copy_(roberta(sequences));
      reporter.progress((index + 1.0) / runs.size());
    }
  }
  group.sum(states);
  return {states.index_select(0, index_tensor(of_row, group.device())), script.warnings(), flops};
}

}  // namespace emosweep
