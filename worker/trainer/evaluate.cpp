#include "worker/trainer/evaluate.h"

#include <functional>

#include "worker/trainer/batching.h"

namespace emosweep {

SplitEvaluation evaluate(const Model& model, const Examples& examples, Split split,
                         const Group& group) {
  constexpr std::int64_t batch_utterances = 600;
  const Selection dialogues = examples.all(split);
  const auto runs = cut_into_runs(dialogues, batch_utterances, std::mem_fn(&Example::length));

  // A rank leaves zeros where the others work, so that summing puts the pieces together.
  const Tensor losses = at::zeros({std::ssize(runs)}, group.device());
  Tensor predicted = at::zeros({count_utterances(dialogues)}, losses.options().dtype(at::kInt));
  for (std::size_t index = 0; index < runs.size(); ++index) {
    if (group.takes(index)) {
      const Selection run(runs[index].begin(), runs[index].end());
      const Evaluation evaluation = model.evaluate(examples.batch(run));
      const int offset = run.front()->first_row - dialogues.front()->first_row;
      losses[index].copy_(evaluation.loss);
      predicted.narrow(0, offset, count_utterances(run)).copy_(evaluation.predicted);
    }
  }
  group.sum(losses);
  group.sum(predicted);

  predicted = predicted.cpu();
  const int* first = predicted.const_data_ptr<int>();
  return {losses.sum().item<double>() / count_labelled(dialogues),
          {first, first + predicted.numel()}};
}

}  // namespace emosweep
