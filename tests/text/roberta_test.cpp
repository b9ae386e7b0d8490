#include "models/text/roberta.h"

#include <gmock/gmock.h>

#include "common/base/file.h"
#include "common/corpus/corpus.h"
#include "common/files/hub.h"
#include "common/job/task.h"
#include "models/layers/safetensors.h"
#include "models/text/script.h"
#include "tests/support/outside.h"

namespace emosweep {
namespace {

// These download FacebookAI/roberta-base, once.
class RobertaBase : public testing::Test {
 protected:
  void SetUp() override {
    SKIP_WITHOUT_ORACLES();
    const EncoderPaths files = HubEncoder("FacebookAI/roberta-base").fetch(ScratchFolder().path());
    folder = files.at(file_name::encoder_weights).parent_path();
  }

  Tokenizer tokenizer() const {
    return Tokenizer(parse_json(read_file(folder / file_name::encoder_tokenizer)));
  }

  void expect_the_same_tokens(const std::vector<std::string>& texts) const {
    const Json expected = ask_oracle("tokens.py", {{"model", folder}, {"texts", texts}});
    const Tokenizer ours = tokenizer();
    ASSERT_EQ(expected.size(), texts.size());
    for (std::size_t i = 0; i < texts.size(); ++i) {
      ASSERT_EQ(ours.encode(texts[i]), expected[i].get<std::vector<int>>()) << texts[i];
    }
  }

  std::filesystem::path folder;
};

TEST_F(RobertaBase, TokenIdsEqualHuggingFacesOnEveryMeldUtterance) {
  SKIP_WITHOUT_REFERENCE("data/meld");
  std::vector<std::string> texts;
  for (const Corpus meld = read_corpus(reference_path("data/meld"));
       const auto& split : meld.dataset.splits) {
    for (const Dialogue& dialogue : split) {
      std::ranges::transform(dialogue.utterances, std::back_inserter(texts), &Utterance::text);
    }
  }
  ASSERT_EQ(texts.size(), 13'708);
  expect_the_same_tokens(texts);
}

TEST_F(RobertaBase, TokenIdsEqualHuggingFacesOnOddText) {
  expect_the_same_tokens({"", " ", "  two  spaces ", "tab\tand\nline\n\n", "I'M sure it's 1,024.5%",
                          "naïve 日本語 😀 ½\u00a0\u180e\u2003x", std::string(3000, 'a')});
}

TEST_F(RobertaBase, TextThatSpellsASpecialTokenStaysText) {
  const Tokenizer words = tokenizer();
  EXPECT_THAT(words.encode("a </s> b"), testing::Not(testing::Contains(words.separator())));
}

TEST_F(RobertaBase, HiddenStatesAgreeWithHuggingFaces) {
  std::string long_text;
  for (int i = 0; i < 100; ++i) {
    long_text += fmt::format("Take {} now. ", i);
  }
  Dataset dataset;
  dataset[Split::test] = {
      {"", {{"", "Oh my God, you can’t be serious!"}, {"", ""}, {"", long_text}, {"", "Yeah."}}}};
  const Script script(dataset, tokenizer(), {}, 512);
  Sequences every;
  Sequences first;
  std::vector<std::vector<int>> sequences;
  for (int row = 0; row < script.rows(); ++row) {
    const Passage passage = script.passage(row);
    every.add(passage, Sequences::Wanted::every_token);
    first.add(passage);
    std::ranges::copy(passage.target().tokens,
                      std::back_inserter(sequences.emplace_back(1, passage.class_token)));
  }
  const ScratchFolder scratch;
  ask_oracle("hidden_states.py",
             {{"model", folder}, {"sequences", sequences}, {"out", scratch / "states"}});
  const NamedTensors expected = load_safetensors(scratch / "states");

  const at::NoGradGuard no_grad;
  Parameters parameters(0, at::kCPU, load_encoder_weights(folder / file_name::encoder_weights));
  const Roberta roberta(parameters, {});
  const auto worst_error = [](const Tensor& actual, const Tensor& wanted) {
    return ((actual - wanted).norm(2, 1) / wanted.norm(2, 1)).max().item<double>();
  };
  EXPECT_LT(worst_error(roberta(every), expected.at("all")), 1e-4);
  EXPECT_LT(worst_error(roberta(first), expected.at("first")), 1e-4);
}

}  // namespace
}  // namespace emosweep
