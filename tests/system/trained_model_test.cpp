#include "common/corpus/corpus.h"
#include "tests/support/outside.h"
#include "tests/system/stack.h"

namespace emosweep {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;

class TrainedModel : public System {
 protected:
  // With the tiny RoBERTa as "tiny".
  void start_with_encoder(const Words& more = {"--slots", "2"}) {
    start(more);
    ask({"encoder", "add", "tiny", tiny_roberta});
  }

  std::string text_sweep(const std::string& rest) const {
    write_file(home / "text.yaml",
               "dataset: sample\nmodel: roberta\n"
               "settings: {encoder.name: tiny, lr: 3e-3, epochs: 2}\n" +
                   rest);
    return home / "text.yaml";
  }

  // The sample's test split, without its labels.
  std::string test_split() const {
    std::string rows = "dialogue\tspeaker\ttext\n";
    for (const Corpus sample = read_corpus("examples/sample.csv");
         const auto& [id, utterances] : sample.dataset[Split::test]) {
      for (const Utterance& utterance : utterances) {
        rows += fmt::format("{}\t{}\t{}\n", id, utterance.speaker, utterance.text);
      }
    }
    write_file(home / "test.tsv", rows);
    return home / "test.tsv";
  }

  // A model of n-grams, trained with no server.
  std::string local_model() const {
    ask({"train", sweep_file(), "--data", "examples/sample.csv", "--out", home / "model"});
    return home / "model";
  }
};

TEST_F(TrainedModel, AnExportedFolderReproducesItsJobsTestPredictions) {
  start_with_encoder();
  ask({"submit", "--wait", text_sweep(R"(
variants:
  alone: {}
  context: {context: all}
  topk: {model: topk, max_window: 2}
  shared: {model: topk, field_encoders: shared}
  tuned: &small {model: emotionic, hidden_size: 16, encoder.lr: 3e-3}
  briefly: {<<: *small, encoder.finetune_epochs: 0.5}
  frozen: {<<: *small, encoder.finetune_epochs: 0, decode: online}
  ngrams: {<<: *small, encoder.name: ngrams})")});
  std::map<std::string, Json> expected;
  for (const Json& one : ask({"jobs", "1"})) {
    if (one["kind"] == "train") {
      ask({"export", dump_json(one["id"]), home / one["variant"]});
      expected[one["variant"]] = ask({"predictions", dump_json(one["id"])});
    }
  }
  up.reset();
  fs::remove_all(home / "data");

  ASSERT_EQ(expected.size(), 8);
  for (const auto& [variant, rows] : expected) {
    const Json predicted = ask({"predict", home / variant, test_split()});
    ASSERT_EQ(predicted.size(), rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
      EXPECT_EQ(predicted[row]["predicted"], rows[row]["predicted"]) << variant;
      EXPECT_EQ(predicted[row].contains("windows"), variant == "topk" || variant == "shared");
      double total = 0;
      for (const auto& [label, probability] : rows[row]["probabilities"].items()) {
        EXPECT_NEAR(predicted[row]["probabilities"][label], probability, 1e-3) << variant;
        total += probability.get<double>();
      }
      EXPECT_NEAR(total, 1, 1e-4);
    }
  }
}

TEST_F(TrainedModel, ASweepExportsItsBestOnValidationAndNothingIsOverwritten) {
  start();
  ask({"submit", sweep_file("variants: {idle: {lr: 0}, taught: {epochs: 20}}\nseeds: 2")});
  ask({"watch", "1"});
  const Json rows = ask({"report", "1"})["rows"];
  ASSERT_GT(rows[1]["validation_mean"], rows[0]["validation_mean"]);
  EXPECT_EQ(ask({"export", "1", home / "best"})["job"], rows[1]["best_job"]);
  EXPECT_EQ(ask({"export", "tiny", home / "again"})["job"], rows[1]["best_job"]);
  const Json card = parse_json(read_file(home / "best/model.json"));
  EXPECT_EQ(card["provenance"]["dataset"]["digest"], ask({"dataset", "ls"})[0]["digest"]);

  expect_refusals({{{"export", "1", home / "best"}, "nothing is overwritten"},
                   {{"export", "2", home / "none"}, "is of kind encode"},
                   {{"export", "99", home / "none"}, "there is no job or sweep 99"}});
  EXPECT_FALSE(fs::exists(home / "none"));
}

TEST_F(TrainedModel, PredictReturnsTheRowsThatWerePipedToItInTheirOrder) {
  const std::string model = local_model();
  write_file(home / "talk.csv",
             "Note;Dialogue;Speaker;Text;predicted\r\n"
             "=1+1;b;Ann;\"Well; fine\";x\r\n;a;Bob;Oh no;\r\n;b;Bob;Why?;\r\n");
  const Ran ran = run({"/bin/sh",
                       {"-c", R"(cat "$2" | "$0" predict "$1")", sibling_program("emosweep"), model,
                        home / "talk.csv"}});
  ASSERT_EQ(ran.code, 0) << ran.err;
  EXPECT_THAT(ran.out, testing::MatchesRegex(
                           "Note,Dialogue,Speaker,Text,input_predicted,predicted(,p_[a-z]+)+\n"
                           "'=1\\+1,b,Ann,\"Well; fine\",x,[a-z]+(,0\\.[0-9]{6})+\n"
                           ",a,Bob,Oh no,,[^\n]+\n,b,Bob,Why\\?,,[^\n]+\n"));
}

TEST_F(TrainedModel, PredictRefusesADamagedFolderOrFile) {
  const std::string model = local_model();
  const auto damaged = [&](const char* name, const char* file, const std::string& bytes) {
    fs::copy(model, home / name);
    write_file(home / name / file, bytes);
    return home / name;
  };
  const std::string weights = read_file(home / "model/weights.safetensors");
  write_file(home / "mute.csv", "dialogue,speaker\n1,A\n");
  expect_refusals({
      {{"predict", home.path(), test_split()}, "has no model.json"},
      {{"predict", damaged("cut", "weights.safetensors", weights.substr(0, weights.size() / 2)),
        test_split()},
       "weights.safetensors"},
      {{"predict", damaged("later", "model.json", R"({"format": 2})"), test_split()},
       "needs a later emosweep"},
      {{"predict", model, home / "mute.csv"}, "text"},
  });
}

TEST_F(TrainedModel, FineTuningHasCurvesRunsOnTwoRanksAndIsPaidForOnce) {
  start_with_encoder();
  const auto submit = [&](const std::string& change) {
    const Json sweep = ask({"submit", sweep_file("resources: {ranks: 2}\nseeds: 2"), "--wait",
                            "--set", "encoder.name=tiny", "--set", change});
    return ask({"jobs", dump_json(sweep["id"])})[0];
  };
  submit("dropout=0.1");
  EXPECT_EQ(api().get("/jobs/2/curves")["validation.macro_f1"].size(), 3);
  EXPECT_EQ(job(2)["details"]["ranks"], 2);
  EXPECT_EQ(submit("dropout=0.2")["reason"], "reused the features of job 2");
  EXPECT_EQ(submit("encoder.lr=1e-3")["attempts"], 1);
}

TEST_F(TrainedModel, TheEncoderAloneThatAReportQuotesIsTheRobertaBaseline) {
  start_with_encoder({"--slots", "1"});
  ask({"submit", "--wait", text_sweep(R"(
variants:
  roberta: {}
  emotionic: {model: emotionic, hidden_size: 16, encoder.lr: 3e-3, encoder.finetune_epochs: 2})")});
  const Json rows = ask({"report", "1"})["rows"];
  EXPECT_EQ(rows[0]["encoder_metrics"], Json::object());
  EXPECT_EQ(rows[1]["encoder_metrics"], job(rows[0]["best_job"])["metrics"]);
}

TEST_F(TrainedModel, TopKRecordsItsWindowsAndWarnsOfAnUntrainedRouterAndOfCutText) {
  start_with_encoder();
  write_file(home / "long.csv",
             read_file("examples/sample.csv") + "61,A," + std::string(200, 'x') + ",joy,test\n");
  ask({"dataset", "add", "long", home / "long.csv"});
  const Ran ran = emosweep({"submit", text_sweep(""), "--set", "dataset=long", "--set",
                            "model=topk", "--set", "top_k=1", "--wait"});
  EXPECT_THAT(ran.err, HasSubstr("the router gets no gradient"));
  int chosen = 0;
  for (const Json windows = job(2)["details"]["test"]["windows"]; const Json& window : windows) {
    chosen += window["chosen"].get<int>();
  }
  EXPECT_EQ(chosen, ask({"predictions", "2"}).size());
  EXPECT_THAT(emosweep({"predictions", "2"}).out,
              testing::StartsWith("dialogue,turn,speaker,gold,predicted,windows\n"));
  EXPECT_THAT(emosweep({"show", "2"}).out, HasSubstr("mean weight"));
  EXPECT_THAT(ran.out, HasSubstr("1 utterance lost the end of the text"));
}

TEST_F(TrainedModel, AJobThatNoWorkerCanHoldSaysWhatToLower) {
  start_with_encoder({"--memory", "1"});
  EXPECT_EQ(ask({"submit", text_sweep(""), "--wait"})["state"], "succeeded");
  const Ran ran = emosweep({"submit", text_sweep(""), "--set", "token_budget=1000000"});
  const auto explains = AllOf(HasSubstr("the largest worker has 1.0"), HasSubstr("token_budget"));
  EXPECT_THAT(ran.err, explains);
  EXPECT_THAT(job(4)["reason"].get<std::string>(), explains);
}

TEST_F(TrainedModel, AFolderThatIsNoRobertaIsNotAdded) {
  start_with_encoder({"--slots", "0"});
  const auto changed = [&](const char* name, const char* file, const auto& change) {
    fs::copy(tiny_roberta, home / name);
    write_file(home / name / file, change(read_file(home / name / file)));
    return home / name;
  };
  const auto configured = [&](const char* key, const Json& value) {
    return changed(key, "config.json", [&](const std::string& text) {
      Json config = parse_json(text);
      config[key] = value;
      return dump_json(config);
    });
  };
  const auto cut = [](const std::string& bytes) { return bytes.substr(0, bytes.size() - 9); };
  expect_refusals({
      {{"encoder", "add", "x", configured("model_type", "bert")}, "an encoder needs \"roberta\""},
      {{"encoder", "add", "x", configured("num_hidden_layers", 3)}, "lack 'encoder.layer.2."},
      {{"encoder", "add", "x", configured("vocab_size", 300)}, "its vocab_size is 300"},
      {{"encoder", "add", "x", changed("cut", "model.safetensors", cut)}, "model.safetensors"},
      {{"encoder", "add", "x", "examples"}, "has no config.json"},
      {{"encoder", "add", "../x", tiny_roberta}, "an encoder cannot be called"},
      {{"encoder", "add", "tiny", configured("layer_norm_eps", 1e-6)}, "an encoder never changes"},
      {{"submit", text_sweep(""), "--set", "encoder.name=ngrams"}, "ngrams is none"},
  });
  ask({"encoder", "add", "tiny", tiny_roberta});
  EXPECT_EQ(ask({"encoder", "ls"}).size(), 1);
}

}  // namespace
}  // namespace emosweep
