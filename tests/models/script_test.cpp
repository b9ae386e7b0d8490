#include "models/text/script.h"

#include <gmock/gmock.h>

#include "common/base/file.h"
#include "tests/models/text_fixtures.h"

namespace emosweep {
namespace {

using testing::ElementsAre;

// Among these characters the tiny tokenizer has no merges, so each is one token.
class ScriptTest : public testing::Test {
 protected:
  // Each row's passage, with ^ for the class token and | for the separator.
  std::vector<std::string> write(const std::vector<Utterance>& utterances, const Reading& reading,
                                 int max_tokens = 100) {
    std::map<int, char> letters{{tokenizer.class_token(), '^'}, {tokenizer.separator(), '|'}};
    for (const char letter : std::string("ABXY0123456789")) {
      letters[tokenizer.encode(std::string(1, letter)).at(0)] = letter;
    }
    Dataset dataset;
    dataset[Split::train] = {{"before", {{"X", "0"}}}};
    dataset[Split::test] = {{"it", utterances}};
    const Script script(dataset, tokenizer, reading, max_tokens);
    warnings = script.warnings();
    std::vector<std::string> passages;
    for (int row = 1; row < script.rows(); ++row) {
      std::string& text = passages.emplace_back(1, letters.at(script.passage(row).class_token));
      for (const WrittenUtterance& utterance : script.passage(row).utterances) {
        for (const int token : utterance.tokens) {
          text += letters.at(token);
        }
      }
    }
    return passages;
  }

  Json definition = parse_json(read_file(std::string(tiny_roberta) + "/tokenizer.json"));
  Tokenizer tokenizer{definition};
  std::vector<std::string> warnings;
};

TEST_F(ScriptTest, WritesTheContextOfItsOwnDialogueWithOrWithoutNames) {
  const std::vector<Utterance> talk{{"X", "1"}, {"Y", "22"}, {"X", "3"}};
  EXPECT_THAT(write(talk, {}), ElementsAre("^1|", "^22|", "^3|"));
  EXPECT_THAT(write(talk, {1, true}), ElementsAre("^X|1", "^X|1Y|22", "^Y|22X|3"));
  EXPECT_THAT(write(talk, {std::nullopt}), ElementsAre("^1|", "^1|22|", "^1|22|3|"));
  EXPECT_THAT(write({{"", "1"}}, {0, true}), ElementsAre("^A|1"));
  EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(ScriptTest, CutsTheOldestUtterancesFirstAndThenTheTargetsTail) {
  const std::vector<Utterance> talk{{"X", "1"}, {"Y", "2"}, {"X", "33"}, {"Y", "123456789"}};
  EXPECT_THAT(write(talk, {2, true}, 8), ElementsAre("^X|1", "^X|1Y|2", "^Y|2X|33", "^Y|12345"));
  EXPECT_THAT(warnings,
              ElementsAre("1 utterance lost the end of the text to the encoder's limit of 8 tokens",
                          testing::StartsWith("2 utterances lost the oldest context")));
  EXPECT_EQ(write(talk, {}, 8).back(), "^123456|");
}

TEST_F(ScriptTest, AWordThatWasAddedToTheVocabularyIsOneToken) {
  definition["added_tokens"].push_back({{"id", 400}, {"content", "[laughs]"}, {"special", false}});
  EXPECT_THAT(Tokenizer(definition).encode("1[laughs]2"),
              ElementsAre(tokenizer.encode("1")[0], 400, tokenizer.encode("2")[0]));
}

}  // namespace
}  // namespace emosweep
