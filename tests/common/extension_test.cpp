#include "common/spec/extension.h"

#include <gmock/gmock.h>

#include "tests/common/planning.h"
#include "tests/support/refusal.h"

namespace emosweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// By way of its stored form, as the scheduler has it.
Planned extend(const Planned& sweep, const std::string& text,
               const std::vector<std::string>& assignments = {}) {
  const SweepFile stored = read_sweep_file(sweep.file.document.to_yaml(), "stored");
  const SweepFile file = extend_sweep_file(stored, sweep.configs, text, "more", assignments);
  return Planned(read_sweep_file(file.document.to_yaml(), "stored"), sweep.configs);
}

TEST(Extension, AddsSeedsToThoseThatThereAre) {
  EXPECT_THAT(extend(plan("seeds: 2"), "", {"seeds=4"}).seeds, ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(extend(plan("seeds: [42, 1]"), "seeds: 3").seeds, ElementsAre(42, 1, 2));
  EXPECT_THAT(extend(plan("parameters: {seed: {values: [7]}}"), "seeds: [8, 7]").seeds,
              ElementsAre(7, 8));
}

TEST(Extension, AddsValuesAndKeepsTheConfigsThatThereAreFirst) {
  const Planned sweep = plan("settings: {epochs: 5}\nparameters: {lr: {values: [0.1, 0.2]}}");
  EXPECT_THAT(values_of(extend(sweep, "", {"lr=[0.3, 1e-1]"}), "lr"), ElementsAre(0.1, 0.2, 0.3));
  const Planned longer = extend(sweep, "parameters: {epochs: {value: 9}}");
  EXPECT_THAT(values_of(longer, "epochs"), ElementsAre(5, 5, 9, 9));
  EXPECT_THAT(values_of(extend(longer, "", {"variants.plain.decoder=softmax"}), "epochs"),
              ElementsAre(5, 5, 9, 9, 5, 9, 5, 9))
      << "a later variant gets the value that was fixed at first, too";
}

TEST(Extension, GivesNoVariantAValueThatOnlyAnotherHad) {
  const Planned sweep = plan("variants: {a: {preset: meld}, b: {preset: iemocap}}");
  EXPECT_THAT(values_of(extend(sweep, "", {"lr=1e-3"}), "lr"), ElementsAre(5e-5, 2e-5, 1e-3, 1e-3));
  EXPECT_THAT(values_of(extend(sweep, "", {"lr=2e-5"}), "lr"), ElementsAre(5e-5, 2e-5, 2e-5));
}

TEST(Extension, KeepsTheBaselineFirstAndSharesWhatIsTheSame) {
  const Planned wider = extend(plan(""), "variants: {a: {decoder: softmax}, same: {}}");
  ASSERT_EQ(wider.configs.size(), 2);
  EXPECT_EQ(wider.file.variants.front().name, "default");
  EXPECT_THAT(wider.configs.front().variants, ElementsAre("default", "same"));
}

TEST(Extension, TakesTheWholeFileOnceItIsEdited) {
  const std::string file = R"(
name: "007"
dataset: meld
model: emotionic
metric: {name: validation.loss}
settings: {encoder: {name: ngrams}, epochs: 5, attention_layers: 9}
parameters: {attention_layers: {min: 1, max: 2}}
variants:
  z: {}
  a: {epochs: 6})";
  const Planned same = extend(plan_text(file), file);
  EXPECT_EQ(same.configs.size(), 4);
  EXPECT_EQ(same.file.name, "007");
  EXPECT_EQ(extend(same, file + "\n  more: {epochs: 7}").configs.size(), 6);
}

TEST(Extension, GoesOnWithARandomSearchAsIfItHadBeenLongerFromTheStart) {
  const std::string search = "method: random\nparameters: {lr: {min: 0, max: 1}}\nrun_cap: ";
  const Planned sweep = plan(search + "3");
  EXPECT_EQ(values_of(extend(sweep, "run_cap: 7"), "lr"), values_of(plan(search + "7"), "lr"));
  const std::vector<Json> narrowed =
      values_of(extend(sweep, "run_cap: 4\nparameters: {lr: {min: 0, max: 1e-6}}"), "lr");
  EXPECT_THAT(narrowed, ElementsAre(testing::Gt(1e-6), testing::_, testing::_, testing::Le(1e-6)));
}

TEST(Extension, RefusesWhatWouldChangeTheJobsThatThereAre) {
  const Planned sweep =
      plan("method: random\nparameters: {lr: {min: 0, max: 1}}\nvariants: {a: {epochs: 1}}");
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"dataset: other", "more:1: dataset: differs from the sweep's"},
           {"metric: {name: validation.loss}", "metric.name: differs"},
           {"resources: {ranks: 2}", "resources: differs"},
           {"variants: {a: {epochs: 2}}", "has a variant of that name, with other settings"},
           {"variants: {b: {precision: bf16}}", "a sweep has one"},
           {"settings: {lr: 0.5}", "is drawn from a distribution"},
           {"settings: {epoch: 2}", "did you mean 'epochs'?"}}) {
    EXPECT_THAT(refusal_of([&] { extend(sweep, text); }), HasSubstr(message));
  }
}

}  // namespace
}  // namespace emosweep
