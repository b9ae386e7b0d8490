#include "models/emotionic/skipcrf.h"

#include <limits>
#include <utility>

#include "common/job/turns.h"
#include "models/layers/model.h"

namespace emosweep {

SkipCrf::SkipCrf(const std::vector<std::vector<int>>& speakers, Contagion contagion,
                 CrfWeights weights)
    : weights_(std::move(weights)), dialogues_(std::ssize(speakers)) {
  std::vector<int> starts{0};
  std::vector<float> is_first;
  std::vector<float> is_last;
  std::vector<kernels::CrfTurn> turns;
  for (const auto& dialogue : speakers) {
    const auto before = find_predecessors(dialogue);
    for (int t = 0; t < std::ssize(dialogue); ++t) {
      is_first.push_back(t == 0 ? 1 : 0);
      is_last.push_back(t + 1 == std::ssize(dialogue) ? 1 : 0);
      if (t == 0) {
        turns.emplace_back();
        continue;
      }
      const auto [self, other] = before[t];
      const bool stays = self == t - 1;
      turns.push_back({
          .speaker_stays = stays,
          .self_edge = stays || (self != no_turn && self == before[t - 1].other),
          .other_edge = other != no_turn && (!stays || contagion == Contagion::every_turn),
      });
    }
    starts.push_back(turns.size());
  }
  const at::Device device = weights_.self.device();
  starts_ = index_tensor(starts, device);
  is_first_ = index_tensor(is_first, device).unsqueeze(1);
  is_last_ = index_tensor(is_last, device).unsqueeze(1);
  turns_ = {std::move(turns), device};
}

Tensor SkipCrf::loss(const Tensor& emissions, const Tensor& labels) const {
  const Tensor scores = with_start_and_end(emissions);
  const Tensor gold = labels.unsqueeze(1);
  const Tensor ruled_out =
      (gold != no_label) & (gold != at::arange(scores.size(1), gold.options()));
  const auto all = partition(scores);
  const auto agreeing =
      partition(scores.detach().masked_fill(ruled_out, -std::numeric_limits<float>::infinity()));
  const auto difference = [=](int part) {
    return (all.at(part) - agreeing.at(part)).to(at::kFloat);
  };
  return with_backward(
      difference(0), {scores, weights_.self, weights_.other}, [difference](const Tensor& d_loss) {
        return std::vector{d_loss * difference(1), d_loss * difference(2), d_loss * difference(3)};
      });
}

Tensor SkipCrf::best_path(const Tensor& emissions) const {
  const Tensor scores = with_start_and_end(emissions);
  const Tensor tables = new_tables(scores.size(0));
  Tensor path = at::empty({scores.size(0)}, scores.options().dtype(at::kLong));
  launch(scores.device(), dialogues_,
         kernels::CrfViterbi{problem(scores, tables), path.data_ptr<std::int64_t>()});
  return path;
}

Tensor SkipCrf::marginals(const Tensor& emissions) const {
  return partition(with_start_and_end(emissions))[1].to(at::kFloat);
}

Tensor SkipCrf::online_marginals(const Tensor& emissions) const {
  // Nobody knows yet that a turn is the last, so `end` has no say.
  const Tensor scores = with_start(emissions);
  const Tensor tables = new_tables(scores.size(0));
  launch(scores.device(), dialogues_, kernels::CrfForward{problem(scores, tables)});
  return tables.logsumexp(1).softmax(1).to(at::kFloat);
}

Tensor SkipCrf::with_start(const Tensor& emissions) const {
  return emissions.addcmul(is_first_, weights_.start);
}

Tensor SkipCrf::with_start_and_end(const Tensor& emissions) const {
  return with_start(emissions).addcmul(is_last_, weights_.end);
}

Tensor SkipCrf::new_tables(std::int64_t count) const {
  const std::int64_t labels = weights_.self.size(0);
  return at::zeros({count, labels, labels}, weights_.self.options().dtype(at::kDouble));
}

kernels::CrfProblem SkipCrf::problem(const Tensor& scores, const Tensor& tables) const {
  return {.labels = static_cast<int>(scores.size(1)),
          .starts = starts_.const_data_ptr<int>(),
          .turns = turns_.data(),
          .emissions = floats(scores),
          .self = floats(weights_.self),
          .other = floats(weights_.other),
          .tables = tables.data_ptr<double>()};
}

std::array<Tensor, 4> SkipCrf::partition(const Tensor& scores) const {
  const Tensor tables = new_tables(scores.size(0));
  const Tensor posteriors = new_tables(scores.size(0));
  const Tensor d_self = new_tables(dialogues_);
  const Tensor d_other = new_tables(dialogues_);
  const Tensor totals = at::zeros({dialogues_}, tables.options());
  launch(scores.device(), dialogues_,
         kernels::CrfPartition{problem(scores, tables), totals.data_ptr<double>(),
                               posteriors.data_ptr<double>(), d_self.data_ptr<double>(),
                               d_other.data_ptr<double>()});
  return {totals.sum(), posteriors.sum(1), d_self.sum(0), d_other.sum(0)};
}

}  // namespace emosweep
