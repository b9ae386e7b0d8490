#include "models/emotionic/skipcrf.h"

#include <numeric>

#include "common/base/file.h"
#include "models/emotionic/decoder.h"
#include "tests/models/fixtures.h"
#include "tests/support/outside.h"

namespace emosweep {
namespace {

// The latest turn before t by t's speaker, or by another; -1 if there is none.
int latest(const std::vector<int>& speakers, int t, bool same) {
  int j = t - 1;
  while (j >= 0 && (speakers[j] == speakers[t]) != same) {
    --j;
  }
  return j;
}

// Every labelling of one dialogue, scored by the definition.
struct Enumeration {
  Enumeration(const std::vector<int>& speakers, Contagion contagion, const CrfWeights& weights,
              const Tensor& emissions, bool ends = true) {
    const int length = std::ssize(speakers);
    const Tensor choices = at::arange(test_labels, emissions.options().dtype(at::kLong));
    labellings = at::cartesian_prod(std::vector(length, choices)).view({-1, length});
    const auto y = [&](int t) { return labellings.select(1, t); };
    scores = weights.start.index({y(0)}) + weights.end.index({y(length - 1)}) * (ends ? 1 : 0);
    for (int t = 0; t < length; ++t) {
      scores = scores + emissions[t].index({y(t)});
      const int s = latest(speakers, t, true);
      const int o = latest(speakers, t, false);
      if (s >= 0 && (s == t - 1 || s == latest(speakers, t - 1, false))) {
        scores = scores + weights.self.index({y(s), y(t)});
      }
      if (o >= 0 && (contagion == Contagion::every_turn || o == t - 1)) {
        scores = scores + weights.other.index({y(o), y(t)});
      }
    }
  }

  Tensor loss(const Tensor& labels) const {
    const Tensor agrees = ((labellings == labels) | (labels == no_label)).all(1);
    return scores.logsumexp(0) - scores.masked_select(agrees).logsumexp(0);
  }
  Tensor best() const { return labellings[scores.argmax().item<std::int64_t>()]; }
  Tensor marginals() const {
    return (at::one_hot(labellings, test_labels) * scores.softmax(0).view({-1, 1, 1})).sum(0);
  }

  Tensor labellings;
  Tensor scores;
};

class SkipCrfTest : public OnDevice {
 protected:
  Tensor variable(at::IntArrayRef shape) {
    return (2 * random_tensor(random, shape)).to(device()).requires_grad_();
  }

  // The first are the corners: one turn, one speaker, and nobody speaking twice.
  std::vector<std::vector<int>> dialogues() {
    std::vector<std::vector<int>> all{{0}, {0, 0, 0, 0}, {0, 1, 2, 3, 4}};
    while (all.size() < 30) {
      const int speakers = 2 + random.below(3);
      std::ranges::generate(all.emplace_back(2 + random.below(6)),
                            [&] { return random.below(speakers); });
    }
    return all;
  }

  Tensor labels_with_gaps(std::int64_t count) {
    std::vector<std::int64_t> labels(count);
    std::ranges::generate(labels, [&] { return random.below(test_labels + 1) - 1; });
    return index_tensor(labels, device());
  }

  CrfWeights random_weights() {
    return {variable({test_labels}), variable({test_labels}), variable({test_labels, test_labels}),
            variable({test_labels, test_labels})};
  }

  Random random{2};
};
RUN_ON_EVERY_DEVICE(SkipCrfTest);

std::vector<Tensor> take_gradients(const Tensor& loss, const std::vector<Tensor>& variables) {
  loss.backward();
  std::vector<Tensor> gradients;
  gradients.reserve(variables.size());
  for (const Tensor& variable : variables) {
    gradients.push_back(std::exchange(variable.mutable_grad(), {}));
  }
  return gradients;
}

TEST_P(SkipCrfTest, MatchesEnumerationInLossGradientsAndBestPath) {
  for (const Contagion contagion : {Contagion::every_turn, Contagion::on_speaker_change}) {
    const auto speakers = dialogues();
    std::vector<std::int64_t> lengths;
    std::ranges::transform(speakers, std::back_inserter(lengths), std::ranges::ssize);
    const std::int64_t rows = std::reduce(lengths.begin(), lengths.end());
    const CrfWeights weights = random_weights();
    const Tensor emissions = variable({rows, test_labels});
    const Tensor labels = labels_with_gaps(rows);

    std::vector<Tensor> losses;
    std::vector<Tensor> paths;
    for (std::size_t i = 0; i < speakers.size(); ++i) {
      const Enumeration all(speakers[i], contagion, weights, emissions.split(lengths)[i]);
      losses.push_back(all.loss(labels.split(lengths)[i]));
      paths.push_back(all.best());
    }
    const SkipCrf crf(speakers, contagion, weights);
    const Tensor loss = crf.loss(emissions, labels);
    EXPECT_TRUE(is_close(loss, at::stack(losses).sum(), 1e-5));
    EXPECT_TRUE(crf.best_path(emissions).equal(at::cat(paths)));

    const std::vector variables{emissions, weights.start, weights.end, weights.self, weights.other};
    const auto actual = take_gradients(0.5 * loss, variables);
    const auto expected = take_gradients(0.5 * at::stack(losses).sum(), variables);
    for (std::size_t i = 0; i < variables.size(); ++i) {
      EXPECT_TRUE(is_close(actual[i], expected[i], 1e-4)) << "variable " << i;
    }
  }
}

TEST_P(SkipCrfTest, MarginalsMatchEnumerationGivenTheWholeDialogueOrItsPast) {
  const CrfWeights weights = random_weights();
  for (const std::vector<int>& speakers : dialogues()) {
    const Tensor emissions = variable({std::ssize(speakers), test_labels});
    const SkipCrf crf({speakers}, Contagion::every_turn, weights);
    const Enumeration whole(speakers, Contagion::every_turn, weights, emissions);
    EXPECT_TRUE(is_close(crf.marginals(emissions), whole.marginals(), 1e-5));
    const Tensor online = crf.online_marginals(emissions);
    for (int t = 0; t < std::ssize(speakers); ++t) {
      const Enumeration past({speakers.begin(), speakers.begin() + t + 1}, Contagion::every_turn,
                             weights, emissions, /*ends=*/false);
      EXPECT_TRUE(is_close(online[t], past.marginals()[t], 1e-5));
    }
  }
}

TEST_P(SkipCrfTest, TheOtherDecodersAreAChainAndIndependentLabels) {
  const Batch batch{.speakers = {{0, 1, 2, 0, 1}},
                    .labels = index_tensor<std::int64_t>({2, 0, -1, 1, 1}, device())};
  const Tensor emissions = variable({5, test_labels});
  Parameters parameters(1, device());
  const Decoder chain(parameters, small_model(R"({"decoder": "linear_crf"})", device()));
  const auto weight = [&](const std::string& name) {
    return parameters.named().at("decoder." + name);
  };
  const Enumeration linked({0, 0, 0, 0, 0}, {}, {weight("start"), weight("end"), weight("self")},
                           emissions);
  EXPECT_TRUE(is_close(chain.lay_out(batch).loss(emissions), linked.loss(batch.labels), 1e-5));
  EXPECT_TRUE(chain.lay_out(batch).evaluate(emissions).predicted.equal(linked.best()));

  const Decoder softmax(parameters, small_model(R"({"decoder": "softmax"})", device()));
  const Enumeration apart({0, 0, 0, 0, 0}, {},
                          {0 * weight("start"), 0 * weight("end"), 0 * weight("self")}, emissions);
  EXPECT_TRUE(is_close(softmax.lay_out(batch).loss(emissions), apart.loss(batch.labels), 1e-5));
  EXPECT_TRUE(softmax.lay_out(batch).evaluate(emissions).predicted.equal(apart.best()));
}

Tensor to_tensor(const Json& numbers) {
  if (numbers.front().is_number()) {
    return at::tensor(numbers.get<std::vector<float>>());
  }
  std::vector<Tensor> rows;
  std::ranges::transform(numbers, std::back_inserter(rows), to_tensor);
  return at::stack(rows);
}

TEST(SkipCrfVectors, MatchNumbersFromOutsideTheProject) {
  SKIP_WITHOUT_REFERENCE("vectors/skipcrf.json");
  const Json cases = parse_json(read_file(reference_path("vectors/skipcrf.json")));
  ASSERT_EQ(cases.size(), 14);
  for (const Json& given : cases) {
    for (const auto& [contagion, expected] : given["expected"].items()) {
      SCOPED_TRACE(contagion + dump_json(given["speakers"]));
      const SkipCrf crf({given["speakers"].get<std::vector<int>>()},
                        parse_enum<Contagion>(contagion),
                        {to_tensor(given["start"]), to_tensor(given["end"]),
                         to_tensor(given["self"]), to_tensor(given["other"])});
      const Tensor emissions = to_tensor(given["emissions"]).requires_grad_();
      std::vector<std::int64_t> labels;
      for (const Json& label : given["labels"]) {
        labels.push_back(label.is_null() ? no_label : label.get<std::int64_t>());
      }
      const Tensor loss = crf.loss(emissions, index_tensor(labels, at::kCPU));
      loss.backward();
      EXPECT_TRUE(is_close(loss, at::scalar_tensor(expected["nll"].get<double>()), 1e-5));
      EXPECT_TRUE(is_close(emissions.grad(), to_tensor(expected["emission_gradient"]), 1e-4));
      EXPECT_TRUE(is_close(crf.best_path(emissions), to_tensor(expected["best_path"]), 0));
    }
  }
}

}  // namespace
}  // namespace emosweep
