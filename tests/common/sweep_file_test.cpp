#include <gmock/gmock.h>

#include "common/base/file.h"
#include "common/base/random.h"
#include "tests/common/planning.h"
#include "tests/support/refusal.h"

namespace emosweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(SweepFile, NeedsOnlyADatasetAndAModel) {
  const Planned planned = plan("");
  EXPECT_THAT(values_of(planned, "batch_size"), ElementsAre(32));
  EXPECT_THAT(planned.seeds, ElementsAre(1));
  EXPECT_EQ(planned.objective.metric, "validation.weighted_f1");
  EXPECT_THAT(planned.warnings, testing::IsEmpty());
}

TEST(SweepFile, LayersDefaultsPresetSettingsParametersAndVariant) {
  const Planned planned = plan(R"(
preset: emorynlp
settings: {dropout: 0.1, lr: 1e-3, epochs: 7}
parameters: {lr: {values: [2e-5, 5e-5]}, epochs: {value: 8}}
variants: {a: {}, b: {epochs: 9, preset: iemocap}})");
  EXPECT_THAT(values_of(planned, "hidden_size"), testing::Each(768));
  EXPECT_THAT(values_of(planned, "attention_layers"), ElementsAre(4, 5, 4, 5));
  EXPECT_THAT(values_of(planned, "dropout"), testing::Each(0.1));
  EXPECT_THAT(values_of(planned, "lr"), ElementsAre(2e-5, 2e-5, 5e-5, 5e-5));
  EXPECT_THAT(values_of(planned, "epochs"), ElementsAre(8, 9, 8, 9));
}

TEST(SweepFile, MakesNoJobTwice) {
  const Planned planned = plan(R"(
parameters: {crf_lr: {values: [1e-3, 0.001, 1e-2]}}
variants: {full: {}, same: {decoder: skipcrf}, softmax: {decoder: softmax}}
seeds: [4, 2, 4])");
  EXPECT_THAT(values_of(planned, "crf_lr"), ElementsAre(1e-3, nullptr, 1e-2));
  EXPECT_THAT(planned.configs.front().variants, ElementsAre("full", "same"));
  EXPECT_THAT(planned.seeds, ElementsAre(4, 2));
  EXPECT_EQ(planned.count_encodings(), 1);
  EXPECT_THAT(planned.warnings, ElementsAre(HasSubstr("full and same")));
}

TEST(SweepFile, ReadsWhatWandbUsersWrite) {
  const Planned planned = plan(R"(program: train.py
method: grid
metric: {name: validation.loss}
parameters:
  seed: {values: [7, 8]}
  encoder: {parameters: {name: {value: ngrams}, dim: {values: [1.28e2]}}}
  attention_layers: {min: 1, max: 2}
  dropout: {distribution: q_uniform, min: 0.1, max: 0.4, q: 0.1}
run_cap: 5)");
  EXPECT_THAT(values_of(planned, "dropout"), ElementsAre(0.1, 0.2, 0.3, 0.1, 0.2));
  EXPECT_THAT(values_of(planned, "attention_layers"), ElementsAre(1, 1, 1, 2, 2));
  EXPECT_THAT(values_of(planned, "encoder.dim"), testing::Each(128));
  EXPECT_THAT(planned.seeds, ElementsAre(7, 8));
  EXPECT_EQ(planned.objective.goal, Goal::minimize);
  EXPECT_THAT(planned.warnings, ElementsAre(HasSubstr("s.yaml:3: program: ignored")));
}

TEST(SweepFile, MeansTheSameHoweverItWasSaved) {
  for (const char* text : {
           "\ufeffdataset: meld\r\nmodel: emotionic\r\nsettings:\r\n  encoder.name: ngrams\r\n",
           "dataset: meld\rmodel:\u00a0emotionic\rsettings:\r\u00a0\u00a0encoder.name: ngrams\r",
           "---\ndataset: meld\nmodel: emotionic\nsettings: {encoder: {name: ngrams}}\n---\n",
           "{\n\t\"dataset\": \"meld\", \"model\": \"emotionic\",\n\t\"settings\": "
           "{\"encoder.name\": \"ngrams\"}}",
           "dataset: meld\nmodel: emotionic\nsettings: &s {encoder.name: ngrams}\nvariants: {a: "
           "{<<: *s}}",
       }) {
    EXPECT_THAT(values_of(plan_text(text), "encoder.name"), ElementsAre("ngrams")) << text;
  }
}

TEST(SweepFile, AssignmentsReplaceSettingsParametersAndKeys) {
  const std::string rest =
      "settings: {encoder: {name: a/b}}\nparameters: {lr: {values: [1, 2]}}\nseeds: 5";
  const Planned planned =
      plan(rest, {"lr=3e-4", "encoder.name=ngrams", "seeds=2", "resources.ranks=2"});
  EXPECT_THAT(values_of(planned, "lr"), ElementsAre(3e-4));
  EXPECT_THAT(values_of(planned, "encoder.name"), ElementsAre("ngrams"));
  EXPECT_THAT(planned.seeds, ElementsAre(1, 2));
  EXPECT_THAT(plan(rest, {"seed=9"}).seeds, ElementsAre(9));
  EXPECT_EQ(refusal_of([] { plan("", {"epoch=1"}); }),
            "--set: epoch: emotionic has no setting 'epoch'; did you mean 'epochs'?");
  EXPECT_THAT(refusal_of([] { plan("", {"epochs"}); }), HasSubstr("KEY=VALUE"));
}

TEST(SweepFile, WarnsOfASettingThatNothingUses) {
  EXPECT_THAT(plan("settings: {encoder.dim: 64}").warnings,
              ElementsAre("s.yaml:3: settings.encoder.dim: has no effect with the other settings"));
}

TEST(SweepFile, ComparesModelsEachWithTheSettingsThatItHas) {
  const Planned planned = plan(R"(
settings: {heads: 4, encoder.finetune_epochs: -0}
parameters: {top_k: {values: [2, 3]}}
variants: {ic: {}, alone: {model: roberta}, topk: {model: topk}})");
  EXPECT_THAT(values_of(planned, "heads"), ElementsAre(4, nullptr, nullptr, nullptr));
  EXPECT_THAT(values_of(planned, "top_k"), ElementsAre(nullptr, nullptr, 2, 3));
  EXPECT_THAT(values_of(planned, "lr"), ElementsAre(5e-5, 2e-5, 2e-5, 2e-5));
  EXPECT_THAT(values_of(planned, "encoder.lr"), testing::Each(nullptr));
  EXPECT_EQ(planned.count_encodings(), 1);
  EXPECT_FALSE(planned.configs.back().encoding);
}

TEST(SweepFile, RefusalsNameTheLineTheRuleAndTheValue) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"varients: {}", "s.yaml:3: varients: unknown key; did you mean 'variants'?"},
      {"lr: 0.1", "s.yaml:3: lr: is a setting, and belongs under 'settings'"},
      {"settings:\n  learning_rate: 1",
       "s.yaml:4: settings.learning_rate: emotionic has no setting 'learning_rate'; did you mean "
       "'lr'?"},
      {"settings: {dropout: 1.5}", "settings.dropout: must be from 0 to 0.99, not 1.5"},
      {"settings: {lr: .nan}", "must be a number, not '.nan'"},
      {"settings: {lr: }", "must be a single value, not nothing"},
      {"settings: {epochs: 2.5}", "must be a whole number, not '2.5'"},
      {"settings: {causal: maybe}", "must be true or false"},
      {"settings: {decoder: skip_crf}", "cannot be 'skip_crf'; did you mean 'skipcrf'?"},
      {"settings: {heads: 7}",
       "s.yaml:3: settings.heads: 7 heads do not divide the feature width, 768"},
      {"variants:\n  a: {heads: 7}\n  b: {heads: 4}", "s.yaml:4: variants.a.heads: 7 heads"},
      {"variants: {a: {model: roberta, context: some}}", "a whole number or 'all', not 'some'"},
      {"settings: {encoder.name: ../weights}", "must be a name such as FacebookAI/roberta-base"},
      {"settings: {lr: 1}\nsettings: {lr: 2}", "s.yaml:4: settings: is given twice"},
      {"preset: mled", "did you mean 'meld'?"},
      {"seeds: 0", "seeds: must be from 1 to 100000, not 0"},
      {"metric: {name: test.weighted_f1}", "nothing is chosen by the test split"},
      {"metric: {name: validation.weigted_f1}", "did you mean 'validation.weighted_f1'?"},
      {"metric: {name: validation.loss, goal: maximize}", "would choose the worst"},
      {"metric: {name: validation.accuracy, goal: maximum}", "did you mean 'maximize'?"},
      {"parameters: {lr: {value: [1, 2]}}",
       "parameters.lr.value: must be a single value, not a list"},
      {"parameters: {lr: {values: 1}}", "must be a list of one value or more"},
      {"parameters: {lr: [1, 2]}", "must be like {values: [1, 2]}"},
      {"parameters: {dropout: {min: 0, max: 1}}", "a grid cannot search 'uniform'"},
      {"parameters: {precision: {values: [fp32, bf16]}}", "a sweep has one"},
      {"parameters: {epochs: {min: 1, max: 1000}}\nseeds: 101",
       "are 101000 jobs; a sweep has at most 100000"},
      {"resources: {rank: 2}", "did you mean 'ranks'?"},
      {R"(name: "a\0b")", "a name is one line"},
      {"variants: [a, b]", "must be a map"},
      {"settings: {lr: 1", "not valid YAML or JSON"},
      {"settings:\n\tlr: 1",
       "s.yaml:4: not valid YAML or JSON: illegal map value; indent with spaces"},
      {"```\nseeds: 1", "leave out the lines of ```"},
      {"name: caf\xe9", "s.yaml:3: not UTF-8 text"},
      {"---\nseeds: 2", "it has a second document"},
      {"settings: &a {lr: *a}", "too large or too deeply nested"},
  };
  for (const auto& [rest, message] : mistakes) {
    EXPECT_THAT(refusal_of([&] { plan(rest); }), HasSubstr(message)) << rest;
  }
  EXPECT_THAT(refusal_of([] { plan_text("{model: emotionic},"); }), HasSubstr("stray text"));
  EXPECT_EQ(refusal_of([] { plan_text(""); }), "s.yaml:1: 'model' is required");
}

TEST(SweepFile, EveryExampleIsValidAndAnyDamageIsAtWorstRefused) {
  Random random(1);
  for (const char* path : {"examples/sample.yaml", "examples/meld.yaml", "examples/emotionic.yaml",
                           "examples/text-models.yaml", "examples/search.yaml"}) {
    const std::string text = read_file(path);
    EXPECT_THAT(plan_text(text).warnings, testing::IsEmpty()) << path;
    for (int round = 0; round < 300; ++round) {
      std::string damaged = text;
      constexpr std::string_view marks = "{}[]:,-&*!|>'\"# \n\t0.e\xff";
      damaged.replace(random.below(text.size()), random.below(3), 1,
                      marks[random.below(marks.size())]);
      EXPECT_NO_THROW(refusal_of([&] { plan_text(damaged); })) << damaged;
    }
  }
}

}  // namespace
}  // namespace emosweep
