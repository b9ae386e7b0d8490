#include <boost/algorithm/string/replace.hpp>

#include "common/base/file.h"
#include "common/corpus/description.h"
#include "tests/corpus/fixtures.h"
#include "tests/support/outside.h"

namespace emosweep {
namespace {

using boost::replace_all_copy;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

// Dialogues and utterances split by split, then the test split's three subsets.
std::vector<int> counts_of(const Json& description) {
  std::vector<int> counts;
  for (const char* count : {"dialogues", "utterances"}) {
    for (const Split split : all_splits) {
      counts.push_back(description["splits"][name_of(split)][count]);
    }
  }
  for (const char* subset : {"inertia", "contagion", "shift"}) {
    counts.push_back(description["splits"]["test"][subset]);
  }
  return counts;
}

Json describe_real(const std::string& folder) {
  const Corpus corpus = read_corpus(reference_path("data/" + folder));
  return with_warnings(describe_dataset(corpus.dataset), corpus.warnings);
}

TEST(RealCorpus, MeldHasThePublishedCounts) {
  SKIP_WITHOUT_REFERENCE("data/meld");
  const Json meld = describe_real("meld");
  EXPECT_THAT(counts_of(meld), ElementsAre(1038, 114, 280, 9989, 1109, 2610, 861, 784, 1003));
  EXPECT_EQ(meld["benchmark"], "MELD");
  EXPECT_EQ(meld["usual_metric"], "weighted_f1");
  EXPECT_EQ(meld["splits"]["train"]["paper"]["dialogues"], 1039);
  EXPECT_NEAR(meld["splits"]["test"]["majority_baseline"]["weighted_f1"], 0.313, 0.0005);
}

TEST(RealCorpus, EmoryNlpHasThePublishedCounts) {
  SKIP_WITHOUT_REFERENCE("data/emorynlp");
  const Json emory = describe_real("emorynlp");
  EXPECT_THAT(counts_of(emory), ElementsAre(659, 89, 79, 7551, 954, 984, 242, 249, 497));
  EXPECT_EQ(emory["benchmark"], "EmoryNLP (CSV)");
  EXPECT_EQ(emory["warnings"], Json::array());
}

TEST(RealCorpus, EmoryNlpsJsonIsAnotherBenchmark) {
  SKIP_WITHOUT_REFERENCE("data/emorynlp-json");
  Tree files;
  for (const std::string name : {"emotion-detection-dev.json", "emotion-detection-tst.json"}) {
    files[name] = read_file(reference_path("data/emorynlp-json") / name);
  }
  files["emotion-detection-trn.json"] = files.begin()->second;  // The real one is not at hand.
  const Json emory = describe_dataset(read_folder(files).dataset);
  const std::vector<int> counts = counts_of(emory);
  EXPECT_THAT(std::span(counts).first(6), ElementsAre(99, 99, 85, 1344, 1344, 1328));
  EXPECT_EQ(emory["benchmark"], "EmoryNLP (JSON)");
  EXPECT_THAT(dump_json(emory["warnings"]), HasSubstr("scores do not compare"));
}

TEST(RealCorpus, DailyDialogHasThePublishedCountsOnceMended) {
  SKIP_WITHOUT_REFERENCE("data/dailydialog");
  const Json daily = describe_real("dailydialog");
  EXPECT_THAT(counts_of(daily), ElementsAre(11118, 1000, 1000, 87170, 8069, 7740, 454, 487, 670));
  EXPECT_EQ(daily["usual_metric"], "micro_f1_no_neutral");
  EXPECT_EQ(daily["splits"]["test"]["also_in_train"], Json({{"exactly", 93}, {"loosely", 151}}));
  EXPECT_THAT(daily["warnings"].get<std::vector<std::string>>(),
              ElementsAre(HasSubstr("dialogues_train.txt:7852"), HasSubstr("train has 93")));
}

TEST(EmoryNlp, TakesTheFirstSpeakerAndKeepsEpisodesApart) {
  const std::string rows =
      "Utterance,Speaker,Emotion,Scene_ID,Utterance_ID,Season,Episode\n"
      "Hi,\"['Ann Lee', 'Bo']\",Joyful,1,1,1,15\n"
      "Go,\"[\"\"Bo's Aunt\"\"]\",Mad,1,1,2,15\n";
  const Dataset dataset =
      read_folder({{"e_train.csv", rows}, {"e_dev.csv", rows}, {"e_test.csv", rows}}).dataset;
  EXPECT_THAT(dataset[Split::test], ElementsAre(Dialogue{"s01_e15_c01", {{"Ann Lee", "Hi", 0}}},
                                                Dialogue{"s02_e15_c01", {{"Bo's Aunt", "Go", 1}}}));
}

Tree daily_files() {
  Tree files;
  for (const std::string split : {"train", "validation", "test"}) {
    files[fmt::format("{0}/dialogues_{0}.txt", split)] =
        "Hi . __eou__ Oh ! __eou__ Bye __eou__\r\nNo __eou__\r\n\r\n";
    files[fmt::format("{0}/dialogues_emotion_{0}.txt", split)] = "0 6 4 \n1 \n";
    files[fmt::format("{0}/dialogues_act_{0}.txt", split)] = "1 1 1 \n2 \n";
  }
  return files;
}

TEST(DailyDialog, IsReadAsItsPublisherPacksIt) {
  const Dataset dataset = read_folder(daily_files()).dataset;
  EXPECT_THAT(dataset.labels, ElementsAre("anger", "happiness", "neutral", "surprise"));
  EXPECT_THAT(dataset[Split::test],
              ElementsAre(Dialogue{"1", {{"A", "Hi .", 2}, {"B", "Oh !", 3}, {"A", "Bye", 1}}},
                          Dialogue{"2", {{"A", "No", 0}}}));
  const std::string packed = zip({{"ijcnlp_dailydialog/dialogues_text.txt", "All __eou__\n"},
                                  {"ijcnlp_dailydialog/train.zip", zip(daily_files())}});
  EXPECT_EQ(read(packed, {}, "ijcnlp_dailydialog.zip").dataset, dataset);
}

TEST(DailyDialog, RefusesLabelsThatDoNotFit) {
  for (const auto& [labels, message] : std::map<std::string, std::string>{
           {"0 6\n1\n",
            "dialogues_test.txt:1: the dialogue has 3 turns, but data/test/"
            "dialogues_emotion_test.txt:1 has 2 labels"},
           {"0 6 4\n", "dialogues_test.txt:2: data/test/dialogues_emotion_test.txt has no line"},
           {"0 6 4\n1\n2\n", "dialogues_emotion_test.txt:3:"},
           {"0 6 7\n1\n", "dialogues_emotion_test.txt:1: a label is from 0 to 6, not '7'"}}) {
    Tree files = daily_files();
    files["test/dialogues_emotion_test.txt"] = labels;
    EXPECT_THAT(refusal_of([&] { read_folder(files); }), HasSubstr(message));
  }
}

// In the release's layout, with made-up words.
Tree iemocap_files() {
  const std::string transcript =
      "@_F000 [001.0000-002.5000]: Is this seat: free?\n"
      "M: Mm.\n"
      "@_M000 [003.0000-005.7500]: Go ahead.\n"
      "@_FXX0 [005.0000-005.2000]: [LAUGHTER]\n"
      "@_M001 [006.0000-007.0000]: What?\n"
      "@_F001 [005.9000-008.0000]: Thanks!\n";
  const std::string evaluation =
      "% [START_TIME - END_TIME] TURN_NAME EMOTION [V, A, D]\n\n"
      "[1.0000 - 2.5000]\t@_F000\tneu\t[2.5000, 2.5000, 2.5000]\n"
      "C-E2:\tAnger;\t()\n\n"
      "[5.9000 - 8.0000]\t@_F001\texc\t[4.0000, 4.0000, 3.0000]\n"
      "[3.0000 - 5.7500]\t@_M000\tfru\t[2.0000, 3.0000, 3.0000]\n"
      "[6.0000 - 7.0000]\t@_M001\txxx\t[2.0000, 3.0000, 3.0000]\n";
  Tree files;
  for (const std::string id : {"Ses01F_impro01", "Ses01M_script03_1", "Ses05M_impro02"}) {
    const std::string folder = fmt::format("IEMOCAP_full_release/Session{}/dialog/", id[4]);
    files[fmt::format("{}transcriptions/{}.txt", folder, id)] =
        replace_all_copy(transcript, "@", id);
    files[fmt::format("{}transcriptions/._{}.txt", folder, id)] = "\xff";
    files[fmt::format("{}EmoEvaluation/{}.txt", folder, id)] =
        replace_all_copy(evaluation, "@", id);
    files[fmt::format("{}EmoEvaluation/Categorical/{}_e2_cat.txt", folder, id)] = "\xff";
  }
  return files;
}

TEST(Iemocap, KeepsSixEmotionsInTheTranscriptsOrderAndSaysWhatItLeavesOut) {
  const Corpus corpus = read(tar_gz(iemocap_files()), {}, "IEMOCAP_full_release.tar.gz");
  EXPECT_EQ(corpus.dataset.benchmark, "IEMOCAP");
  EXPECT_THAT(corpus.dataset.labels, ElementsAre("excited", "frustrated", "neutral"));
  EXPECT_THAT(corpus.dataset[Split::train],
              ElementsAre(Dialogue{
                  "Ses01F_impro01",
                  {{"F", "Is this seat: free?", 2}, {"M", "Go ahead.", 1}, {"F", "Thanks!", 0}}}));
  EXPECT_EQ(corpus.dataset[Split::validation].at(0).id, "Ses01M_script03_1");
  EXPECT_EQ(corpus.dataset[Split::test].at(0).id, "Ses05M_impro02");
  EXPECT_THAT(corpus.warnings, ElementsAre(HasSubstr("3 turns with none of the six")));
}

TEST(Iemocap, NamesWhatIsMissing) {
  Tree files = iemocap_files();
  const std::string folder = "IEMOCAP_full_release/Session5/dialog/";
  files[folder + "transcriptions/Ses05M_impro02.txt"] += "Ses05M_impro02_F002 [9.0-9.5]: Hm\n";
  EXPECT_THAT(read_folder(files).warnings,
              Contains(HasSubstr("impro02.txt:7: 'Ses05M_impro02_F002' has no emotion")));
  files.erase(folder + "EmoEvaluation/Ses05M_impro02.txt");
  EXPECT_EQ(refusal_of([&] { read_folder(files); }),
            "data has no dialog/EmoEvaluation/Ses05M_impro02.txt");
}

TEST(Description, CountsWhatOftenMisleads) {
  const Json described =
      describe_dataset(read(header + "1,A,Hi there,x,train\n1,B,Go,x,train\n1,C,So,y,train\n"
                                     "2,A,Hm,x,train\n3,A,Oh,x,dev\n3,A,Ah,,dev\n"
                                     "4,A,Hm,z,test\n5,A,hm!,x,test\n6,A,Hmm,x,test\n")
                           .dataset);
  const Json& splits = described["splits"];
  EXPECT_EQ(splits["train"]["classes"], Json({{"x", 3}, {"y", 1}, {"z", 0}}));
  EXPECT_EQ(splits["train"]["dialogue_length"],
            Json({{"min", 1}, {"median", 2}, {"mean", 2}, {"max", 3}}));
  EXPECT_EQ(splits["train"]["speakers"], 3);
  EXPECT_EQ(splits["validation"]["unlabelled"], 1);
  EXPECT_EQ(splits["test"]["majority_baseline"]["accuracy"], 2.0 / 3);
  EXPECT_EQ(splits["test"]["also_in_train"], Json({{"exactly", 1}, {"loosely", 2}}));
  EXPECT_EQ(described["shares"]["y"], Json({{"overall", 1.0 / 8}, {"where_present", 1.0 / 3}}));
  EXPECT_EQ(described["missing_from_train"], Json({"z"}));
  EXPECT_EQ(described["warnings"].size(), 2);
}

}  // namespace
}  // namespace emosweep
