#include <gmock/gmock.h>

#include "common/base/random.h"
#include "scheduler/api/mlflow/filter.h"
#include "tests/support/refusal.h"

namespace emosweep::mlflow {
namespace {

using testing::HasSubstr;
using Filter = std::vector<Comparison>;

Filter parse(std::string_view text) {
  return parse_filter(text, Searched::runs);
}

std::string pick(Random& random, const std::vector<std::string>& choices) {
  return choices[random.below(choices.size())];
}

TEST(MlflowFilter, ReadsWhatPeopleWrite) {
  EXPECT_EQ(parse(" "), Filter());
  EXPECT_EQ(Json(parse("metrics.val/f1.a>=-1e-2 and `Run name` not in ('a',\"b\",) AND created<5")),
            Json(Filter{{{Source::metric, "val/f1.a", true}, ">=", -0.01},
                        {{Source::attribute, "run_name"}, "NOT IN", Json::array({"a", "b"})},
                        {{Source::attribute, "start_time", true}, "<", 5}}));
  EXPECT_EQ(Json(parse("params.lr = 1 and params.lr = '1' and tags.a IS NOT NULL")),
            Json(Filter{{{Source::param, "lr"}, "=", 1},
                        {{Source::param, "lr"}, "=", "1"},
                        {{Source::tag, "a"}, "IS NOT NULL"}}));
  EXPECT_EQ(parse_order({"name desc", "tags.`a b`"}, Searched::experiments),
            (std::vector<Ordering>{{{.key = "name"}, true}, {{Source::tag, "a b"}, false}}));
}

TEST(MlflowFilter, SaysWhatItExpectedAndWhere) {
  for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
           {"metrics.a > '1'", "a finite number, without quotes, at ''1''"},
           {"metrics.a > nan", "a finite number"},
           {"metrics.a LIKE 'b'", "needs =, !=, <"},
           {"tags.a = b", "a text in quotes at 'b'"},
           {"tags.a = 'b", "a closing quote"},
           {"tags.a = 'b' AND", "at its end"},
           {"tags.a IN ('b' 'c')", "a comma"},
           {"stauts = 'FAILED'", "did you mean 'status'?"},
           {fmt::format("{}", fmt::join(std::vector<std::string>(51, "tags.a = ''"), " and ")),
            "at most 50"}}) {
    EXPECT_THAT(refusal_of([&] { parse(text); }), HasSubstr(words)) << text;
  }
  EXPECT_THAT(refusal_of([] { parse_order({"status up"}, Searched::runs); }), HasSubstr("DESC"));
  EXPECT_THAT(refusal_of([] { parse_filter("metrics.a > 1", Searched::experiments); }),
              HasSubstr("no metrics"));
}

TEST(MlflowFilter, AnyKeyAndTextComeBackFromTheirQuotes) {
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    Random random(seed);
    std::string text;
    const auto write_some = [&] {
      const std::string mark = pick(random, {"'", "\"", "`"});
      std::string plain;
      text += mark;
      for (int left = 1 + random.below(6); left > 0; --left) {
        const std::string piece = pick(random, {"'", "\"", "`", " AND ", "\\", "é", ".", ")", "="});
        plain += piece;
        text += piece == mark ? mark + mark : piece;
      }
      text += mark;
      return plain;
    };
    Filter written(1 + random.below(4));
    for (Comparison& comparison : written) {
      text += text.empty() ? "tags." : pick(random, {" and tag.", "\nAND\ttags."});
      comparison.term = {Source::tag, write_some()};
      text += comparison.comparator = pick(random, {"=", "!=", "LIKE", "NOT ILIKE"});
      comparison.operand = write_some();
    }
    ASSERT_EQ(Json(parse(text)), Json(written)) << "seed " << seed << ": " << text;
  }
}

// A comparator is the one thing that goes into a query unquoted.
TEST(MlflowFilter, AJumbleIsRefusedOrHasOnlyKnownComparators) {
  const std::vector<std::string> terms{"metrics.a", "params.", "tags.`a`", "status", "'", ""};
  const std::vector<std::string> signs{"=", "<", "!", ">", " not", " in", " like", " is", ";"};
  const std::vector<std::string> operands{" 1", " 'a'", " ('a')", " null", " (", " 1e999", " `"};
  int accepted = 0;
  for (std::uint64_t seed = 0; seed < 3000; ++seed) {
    Random random(seed);
    std::string text = pick(random, terms);
    for (int left = 1 + random.below(2); left > 0; --left) {
      text += pick(random, signs);
    }
    text += pick(random, operands);
    refusal_of([&] {
      EXPECT_THAT(parse(text).at(0).comparator,
                  testing::MatchesRegex("[<>]=?|!?=|(NOT )?(IN|LIKE)|IS (NOT )?NULL"))
          << text;
      ++accepted;
    });
  }
  EXPECT_GT(accepted, 30);
}

}  // namespace
}  // namespace emosweep::mlflow
