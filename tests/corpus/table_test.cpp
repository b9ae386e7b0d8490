#include <boost/algorithm/string/replace.hpp>

#include "common/base/file.h"
#include "tests/corpus/fixtures.h"

namespace emosweep {
namespace {

using boost::replace_all_copy;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Corpus, ReadsOneRowForEachUtterance) {
  const auto [dataset, warnings, vectors] = read(clean);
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
      {"no-break spaces", replace_all_copy(clean, " ", "\u00a0")},
      {"full-width letters", replace_all_copy(clean, "Oh,joy", "Oh,ｊｏｙ")},
      {"decomposed accents", replace_all_copy(clean, "é", "e\u0301")},
      {"punctuation read as Latin-1", replace_all_copy(clean, "’", "\xc2\x92")},
  };
  for (const auto& [name, bytes] : forms) {
    EXPECT_EQ(read(bytes).dataset, read(clean).dataset) << name;
  }
}

TEST(Corpus, IsReadInTheEncodingThatItOrTheUserNames) {
  const std::string western = replace_all_copy(replace_all_copy(clean, "’", "\x92"), "é", "\xe9");
  EXPECT_EQ(read(western, {"windows-1252"}).dataset, read(clean).dataset);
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
  const auto [dataset, warnings, vectors] = read(text);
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
      {"dialogue,turn,speaker,text,label\n1,0,A,a,x\n1,l,B,b,y\n1,2,A,c,x\n",
       "talk.csv:3: 'turn' is not a whole number here"},
      {clean + "3,A,Yes, indeed,joy,test\n",
       "talk.csv:8: the row has 6 cells, but the header has 5"},
      {"dialogue,speaker,text,label\n1,A,Hi,x\n1,B,Yes, indeed,\n",
       "talk.csv:3: the row has 5 cells"},
      {clean + "3,A,#NAME?,joy,test\n", "talk.csv:8: the text is #NAME?, a spreadsheet's error"},
      {clean + "NaN,A,Yes,joy,test\n", "talk.csv:8: the dialogue is 'NaN', which is no id"},
      {clean + "1.23457E+17,A,Yes,joy,test\n", "which is a rounded number"},
      {clean + "3,A\n", "talk.csv:8: the row has 2 cells"},
      {clean + "3,A,\"Yes,joy,test\n", "talk.csv:8: a cell starts with a quote"},
      {clean + "3,,Yes,joy,test\n", "talk.csv:8: the speaker is empty"},
      {clean + "3,A,Yes,joy,tset\n", "the split cannot be 'tset'; did you mean 'test'?"},
      {replace_all_copy(clean, "No,neutral", "No,"), "the test split has no labelled utterance"},
      {replace_all_copy(clean, "neutral", "joy"), "it needs 2 to 64"},
      {"dialogue,turn,speaker,text,label\n1,0,A,a,x\n1,0,B,b,y\n",
       "talk.csv:3: dialogue '1' already has turn 0, at talk.csv:2"},
  };
  for (const auto& [bytes, message] : mistakes) {
    EXPECT_THAT(refusal_of([&] { read(bytes); }), HasSubstr(message)) << bytes;
  }
  const ScratchFolder folder;
  EXPECT_THAT(refusal_of([&] { read_corpus(folder.path()); }), HasSubstr("such as train.csv"));
  EXPECT_THAT(refusal_of([&] { read_corpus(folder / "gone"); }), HasSubstr("No such file"));
}

TEST(Corpus, JsonLinesRefusalsNameTheLineAndTheCause) {
  const std::string first = R"({"dialogue": 1, "speaker": "A", "text": "Hi", "label": "x"})"
                            "\n\n";
  for (const auto& [second, message] : std::map<std::string, std::string>{
           {R"({"dialogue": 1, "speaker": "A", "text": "Hi)", "not a whole JSON object"},
           {R"({"dialogue": 1, "speaker": "A", "text": Hi})", "not a whole JSON object"},
           {R"({"dialogue": 1, "speaker": "A"} {"dialogue": 2})", "not a whole JSON object"},
           {R"({"dialogue": 1, "speaker": "A", "text": ["Hi"]})", "'text' is not text or a number"},
           {R"({"dialogue": 1, "speaker": "A", "speaker": "B"})", "'speaker' is given twice"},
           {R"({"dialogue": 1, "text": "Hi"})", "the speaker is empty"}}) {
    EXPECT_THAT(refusal_of([&] { read(first + second, {}, "talk.jsonl"); }),
                HasSubstr("talk.jsonl:3: " + message));
  }
}

TEST(Corpus, WarnsOfEmptyTextAndOfRowsThatStrayQuotesHaveSwallowed) {
  EXPECT_THAT(read(clean + "3,A,,joy,test\n3,B,,joy,test\n").warnings,
              ElementsAre("talk.csv:8: the text is empty, as it is in 2 rows in all"));
  EXPECT_THAT(read(clean + "3,A,\"Yes,joy,test\n3,B,Six foot two\",joy,test\n").warnings,
              ElementsAre(HasSubstr("talk.csv:8: the text runs on")));
  EXPECT_THAT(read(clean + "3,A,\"One, two, three,\nfour, five, six\",joy,test\n").warnings,
              testing::IsEmpty());
}

TEST(Corpus, TakesTheColumnsAndTheNeutralClassThatTheUserNames) {
  const std::string renamed =
      "chat,who,Label,text,split\n" + replace_all_copy(body, "neutral", "None");
  const Dataset dataset =
      read(renamed, {.columns = {"dialogue=Chat", "speaker=who", "text=label", "label=text"},
                     .neutral = "none"})
          .dataset;
  EXPECT_EQ(dataset.splits, read(clean).dataset.splits);
  EXPECT_EQ(dataset.neutral, 1);

  for (const auto& [options, message] : std::vector<std::pair<ReadOptions, std::string>>{
           {{.columns = {"txet=body"}}, "did you mean 'text'?"},
           {{.columns = {"text=txt"}},
            "talk.csv:1: no column is called 'txt'; did you mean 'text'?"},
           {{.columns = {"text=caf\xc2"}}, "talk.csv:1: no column is called 'caf"},
           {{.order_by = "time"}, "talk.csv:1: no column is called 'time'"},
           {{.neutral = "nuetral"}, "--neutral cannot be 'nuetral'; did you mean 'neutral'?"}}) {
    EXPECT_THAT(refusal_of([&] { read(clean, options); }), HasSubstr(message));
  }
}

TEST(Corpus, SortsTurnsByNumbersDatesOrTimesAndRefusesWhatIsAmbiguous) {
  const auto first_of = [](const std::string& later, const std::string& earlier) {
    const std::string rows = fmt::format(
        "dialogue;speaker;text;label;split;at\n1;A;later;x;train;{0}\n1;A;earlier;y;train;{1}\n"
        "1;A;tied;y;train;{1}\n2;A;;x;dev;{0}\n3;A;;x;test;{0}\n",
        later, earlier);
    return read(rows, {.order_by = "At"}).dataset[Split::train][0].utterances[0].text;
  };
  for (const auto& [later, earlier] :
       std::map<std::string, std::string>{{"10", "9.5"},
                                          {"1700000000000000001", "1700000000000000000"},
                                          {"10:00", "9:05"},
                                          {"5276-03-09", "2024-03-09 09:00:00.123456789"},
                                          {"00:14:38,127", "0:14:38,1"},
                                          {"2024-03-10", "2024-03-09 23:59"},
                                          {"2024-03-09T13:30:00Z", "2024-03-09T14:05:00+01:00"}}) {
    EXPECT_EQ(first_of(later, earlier), "earlier") << later;
  }
  EXPECT_THAT(refusal_of([&] { first_of("01/02/2024", "02/01/2024"); }),
              HasSubstr("cannot sort by '01/02/2024'"));
  EXPECT_THAT(refusal_of([&] { first_of("10", "9:05"); }), HasSubstr("talk.csv:3: cannot sort by"));
}

TEST(Corpus, RefusesWhatIsPastALimitAtItsLine) {
  std::string long_dialogue = clean;
  std::string many_labels = clean;
  for (int row = 0; row < 2001; ++row) {
    long_dialogue += "9,A,Hi,joy,test\n";
    many_labels += fmt::format("{0},A,Hi,label {0},test\n", row);
  }
  for (const auto& [bytes, message] : std::map<std::string, std::string>{
           {long_dialogue, "talk.csv:8: dialogue '9' has 2001 utterances"},
           {many_labels, "talk.csv:70: 'label 62' is one label too many"},
           {clean + std::string(5000, ','), "talk.csv:8: the row has more than 4096 cells"},
           {clean + "9,A," + std::string(2 << 20, 'a') + ",joy,test",
            "talk.csv:8: the text must be"}}) {
    EXPECT_THAT(refusal_of([&] { read(bytes); }), HasSubstr(message));
  }
}

}  // namespace
}  // namespace emosweep
