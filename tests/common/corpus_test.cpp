#include "common/corpus/corpus.h"

#include <boost/algorithm/string/replace.hpp>
#include <gmock/gmock.h>

#include "common/base/file.h"
#include "common/base/random.h"
#include "common/corpus/csv.h"
#include "tests/support/outside.h"
#include "tests/support/refusal.h"

namespace emosweep {
namespace {

using boost::replace_all_copy;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string header = "dialogue,speaker,text,label,split\n";
const std::string body =
    "1,A,\"Well, \"\"hello\"\"\nthere\",joy,train\n"
    "1,B,It’s a café,neutral,train\n"
    "1,B,Hm,,train\n"
    "1,A,Oh,joy,validation\n"
    "2,A,No,neutral,test\n";
const std::string clean = header + body;

Corpus read(const std::string& bytes, const std::string& encoding = "UTF-8") {
  const ScratchFolder folder;
  write_file(folder / "talk.csv", bytes);
  return read_corpus(folder / "talk.csv", encoding);
}

TEST(Corpus, ReadsOneRowForEachUtterance) {
  const auto [dataset, warnings] = read(clean);
  EXPECT_THAT(dataset.labels, ElementsAre("joy", "neutral"));
  EXPECT_EQ(dataset.neutral, 1);
  EXPECT_EQ(dataset.usual_metric, "macro_f1");
  EXPECT_THAT(
      dataset[Split::train],
      ElementsAre(Dialogue{
          "1", {{"A", "Well, \"hello\"\nthere", 0}, {"B", "It’s a café", 1}, {"B", "Hm"}}}));
  EXPECT_THAT(dataset[Split::validation], ElementsAre(Dialogue{"1", {{"A", "Oh", 0}}}));
  EXPECT_THAT(warnings, testing::IsEmpty());
  EXPECT_EQ(parse_dataset(serialize_dataset(dataset)), dataset);
}

TEST(Corpus, IsTheSameHoweverItWasSaved) {
  const auto delimited_by = [](const char* mark) {
    return replace_all_copy(replace_all_copy(clean, ",", mark), std::string("Well") + mark,
                            "Well,");
  };
  const std::map<std::string, std::string> forms{
      {"byte order mark", "\ufeff" + clean},
      {"CRLF", replace_all_copy(clean, "\n", "\r\n")},
      {"CR", replace_all_copy(clean, "\n", "\r")},
      {"no last line end", clean.substr(0, clean.size() - 1)},
      {"semicolons", "sep=;\n" + delimited_by(";")},
      {"tabs", delimited_by("\t")},
      {"padded", delimited_by(" , ")},
      {"title", "\"My\" data, May\n\n" + clean},
      {"empty rows", header + "\n,,,,\n" + body + "\n\n"},
      {"repeated header", clean + header},
      {"empty columns", replace_all_copy(clean, "train\n", "train,,\n")},
      {"synonyms", "Dialogue ID,SPEAKER,Utterance,Emotion,Split\n" +
                       replace_all_copy(body, "validation", "Dev")},
      {"missing as NA", replace_all_copy(clean, "Hm,,", "Hm,NA,")},
      {"ids as reals", replace_all_copy(clean, "1,B", "1.0,B")},
      {"label case", replace_all_copy(clean, "Oh,joy", "Oh,Joy")},
      {"decomposed accents", replace_all_copy(clean, "é", "e\u0301")},
      {"punctuation read as Latin-1", replace_all_copy(clean, "’", "\xc2\x92")},
  };
  for (const auto& [name, bytes] : forms) {
    EXPECT_EQ(read(bytes).dataset, read(clean).dataset) << name;
  }
}

TEST(Corpus, IsReadInTheEncodingThatItOrTheUserNames) {
  const std::string western = replace_all_copy(replace_all_copy(clean, "’", "\x92"), "é", "\xe9");
  EXPECT_EQ(read(western, "windows-1252").dataset, read(clean).dataset);
  EXPECT_THAT(refusal_of([&] { read(western); }), HasSubstr("talk.csv:4: not UTF-8 text"));

  std::string utf16 = "\xff\xfe";
  for (const char letter : western) {
    utf16 += letter == '\x92' ? std::string("\x19\x20") : std::string{letter, '\0'};
  }
  EXPECT_EQ(read(utf16).dataset, read(clean).dataset);
}

TEST(Corpus, GathersInterleavedDialoguesInTheOrderOfTheirTurns) {
  const Dataset dataset =
      read(
          "turn,dialogue,speaker,text,label,split\n10,a,A,last,x,train\n"
          "0,b,A,other,y,train\n9,a,B,first,y,train\n0,c,A,,x,dev\n0,d,A,,x,test\n")
          .dataset;
  EXPECT_EQ(dataset[Split::train].front(), (Dialogue{"a", {{"B", "first", 1}, {"A", "last", 0}}}));
}

TEST(Corpus, DrawsSplitsByDialogueAndSaysSo) {
  std::string text = "dialogue,speaker,text,label\n";
  for (int id = 0; id < 50; ++id) {
    text += fmt::format("{0},A,Hi,x\n{0},B,Ho,y\n", id);
  }
  const auto [dataset, warnings] = read(text);
  EXPECT_THAT(dataset.splits,
              ElementsAre(testing::SizeIs(40), testing::SizeIs(5), testing::SizeIs(5)));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("80/10/10")));
}

TEST(Corpus, RefusalsNameTheLineAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"", "found no header"},
      {header, "talk.csv:1: there is no row"},
      {"dialogue,who,text,label\n", "talk.csv:1: no column holds the speaker"},
      {"dialogue,speaker,text,label,Label\n", "two columns are called 'label'"},
      {clean + "3,A,Yes, indeed,joy,test\n",
       "talk.csv:8: the row has 6 cells, but the header has 5"},
      {"dialogue,speaker,text,label\n1,A,Hi,x\n1,B,Yes, indeed,\n",
       "talk.csv:3: the row has 5 cells"},
      {clean + "3,A\n", "talk.csv:8: the row has 2 cells"},
      {clean + "3,A,\"Yes,joy,test\n", "talk.csv:8: a cell starts with a quote"},
      {clean + "3,,Yes,joy,test\n", "talk.csv:8: the speaker is empty"},
      {clean + "3,A,Yes,joy,tset\n", "the split cannot be 'tset'; did you mean 'test'?"},
      {replace_all_copy(clean, "No,neutral", "No,"), "the test split has no labelled utterance"},
      {replace_all_copy(clean, "neutral", "joy"), "it needs 2 to 64"},
      {"dialogue,turn,speaker,text,label\n1,0,A,a,x\n1,0,B,b,y\n",
       "talk.csv:3: dialogue '1' already has turn 0, on line 2"},
  };
  for (const auto& [bytes, message] : mistakes) {
    EXPECT_THAT(refusal_of([&] { read(bytes); }), HasSubstr(message)) << bytes;
  }
  const ScratchFolder folder;
  EXPECT_THAT(refusal_of([&] { read_corpus(folder.path()); }), HasSubstr("such as train.csv"));
  EXPECT_THAT(refusal_of([&] { read_corpus(folder / "gone"); }), HasSubstr("No such file"));
}

TEST(Csv, AnyCellsSurviveQuoting) {
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    std::vector<std::string> cells(1 + random.below(4));
    std::vector<std::string> written;
    for (std::string& cell : cells) {
      for (int pieces = random.below(4); pieces > 0; --pieces) {
        cell += std::array{"a", "\"", ",", "a\na", "é", "a a"}.at(random.below(6));
      }
      written.push_back('"' + replace_all_copy(cell, "\"", "\"\"") + '"');
    }
    const std::string line = fmt::format("{}\n", fmt::join(written, ","));
    EXPECT_EQ(CsvReader(line, ',', "").next()->cells, cells) << line;
  }
}

TEST(Meld, HasThePublishedCounts) {
  SKIP_WITHOUT_REFERENCE("data/meld");
  const Json meld = describe_dataset(read_corpus(reference_path("data/meld")).dataset);
  EXPECT_EQ(meld["usual_metric"], "weighted_f1");
  EXPECT_EQ(meld["labels"].size(), 7);
  EXPECT_EQ(meld["splits"]["train"]["dialogues"], 1038);
  EXPECT_EQ(meld["splits"]["train"]["utterances"], 9989);
  EXPECT_EQ(meld["splits"]["validation"]["utterances"], 1109);
  EXPECT_EQ(meld["splits"]["test"], parse_json(R"({"dialogues": 280, "utterances": 2610,
      "inertia": 861, "contagion": 784, "shift": 1003})"));
}

}  // namespace
}  // namespace emosweep
