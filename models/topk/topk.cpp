#include "models/topk/topk.h"

#include <limits>

namespace emosweep {
namespace {

void add_windows(const Batch& batch, int window, const std::vector<std::int64_t>& rows,
                 Sequences& sequences) {
  for (const std::int64_t row : rows) {
    sequences.add(batch.passages[row].window(window), Sequences::Wanted::class_token, window);
  }
}

}  // namespace

Reading TopK::reading(const Settings& settings) {
  return {.context = settings.integer("max_window"),
          .names = true,
          .passes = 1 + Router::most_chosen(settings)};
}

TopK::TopK(const ModelOptions& options)
    : parameters_(options.seed, options.device, options.trained),
      dropout_rate_(options.settings.real("dropout")),
      shared_(options.settings.is("field_encoders", "shared")
                  ? std::make_optional<Roberta>(parameters_, options)
                  : std::nullopt),
      router_(parameters_, options, shared_) {
  const std::int64_t width = options.encoder.width;
  for (int window = 0; window <= options.settings.integer("max_window"); ++window) {
    const std::string name = fmt::format("fields.{}.", window);
    Field& field = fields_.emplace_back();
    if (shared_) {
      field.embedding = parameters_.constant(name + "embedding", {width}, 0);
    } else {
      field.encoder.emplace(parameters_, options, name + "roberta.");
    }
    field.classify = Linear::make(parameters_, name + "classifier", width, options.labels);
  }
}

std::vector<TopK::Route> TopK::routes_of(const Tensor& log_weights) {
  const Tensor chosen = (log_weights != -std::numeric_limits<float>::infinity()).cpu();
  std::vector<Route> routes;
  for (int window = 0; window < chosen.size(1); ++window) {
    const Tensor rows = chosen.select(1, window).nonzero();
    if (const auto* first = rows.const_data_ptr<std::int64_t>(); rows.numel() > 0) {
      routes.push_back({window, {first, first + rows.numel()}});
    }
  }
  return routes;
}

std::vector<Tensor> TopK::read_fields(const Batch& batch, const std::vector<Route>& routes,
                                      const Dropout& dropout) const {
  if (!shared_) {
    std::vector<Tensor> states;
    for (const auto& [window, rows] : routes) {
      Sequences sequences;
      add_windows(batch, window, rows, sequences);
      states.push_back((*fields_[window].encoder)(sequences, dropout));
    }
    return states;
  }
  // All fields in one pass. The embeddings of those that are not in it stay out of the graph.
  Sequences sequences;
  std::vector<std::int64_t> counts;
  std::vector embeddings(fields_.size(), at::zeros_like(fields_.front().embedding));
  for (const auto& [window, rows] : routes) {
    add_windows(batch, window, rows, sequences);
    counts.push_back(rows.size());
    embeddings[window] = fields_[window].embedding;
  }
  return (*shared_)(sequences, dropout, at::stack(embeddings)).split_with_sizes(counts);
}

Tensor TopK::log_probabilities(const Batch& batch, const Tensor& log_weights,
                               const Dropout& dropout) const {
  const std::vector<Route> routes = routes_of(log_weights);
  const std::vector<Tensor> states = read_fields(batch, routes, dropout.at("fields"));
  // [rows, windows, labels]. Where a field was not run, its weight leaves it out of the sum.
  const Tensor by_field =
      at::zeros({log_weights.size(0), log_weights.size(1), fields_.front().classify.weight.size(0)},
                log_weights.options());
  for (std::size_t index = 0; const auto& [window, chosen] : routes) {
    const Tensor rows = index_tensor(chosen, log_weights.device());
    const Dropout here = dropout.at(fmt::format("classifier.{}", window)).reordered(rows);
    const Tensor scores = fields_[window].classify(here(states[index++]), Precision::fp32);
    by_field.select(1, window).index_copy_(0, rows, scores.log_softmax(1));
  }
  return (by_field + log_weights.unsqueeze(2)).logsumexp(1);
}

Tensor TopK::training_loss(const Batch& batch, std::uint64_t step_seed) const {
  const Dropout dropout{dropout_rate_, step_seed, batch.utterances};
  const Tensor log_weights = router_(batch.passages, dropout, step_seed);
  return label_loss(log_probabilities(batch, log_weights, dropout), batch.labels);
}

Evaluation TopK::evaluate(const Batch& batch) const {
  const at::NoGradGuard no_grad;
  const Tensor log_weights = router_(batch.passages, {}, std::nullopt);
  Evaluation evaluation = evaluate_labels(log_probabilities(batch, log_weights, {}), batch.labels);
  evaluation.windows = log_weights;
  return evaluation;
}

// Of the encoders, for the windows that the router would choose now.
double TopK::training_flops(const Batch& batch) const {
  const at::NoGradGuard no_grad;
  Sequences sequences;
  for (const auto& [window, rows] : routes_of(router_(batch.passages, {}, std::nullopt))) {
    add_windows(batch, window, rows, sequences);
  }
  return router_.training_flops(batch.passages) +
         (shared_ ? shared_ : fields_.front().encoder)->training_flops(sequences);
}

}  // namespace emosweep
