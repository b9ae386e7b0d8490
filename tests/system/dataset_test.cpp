#include "common/files/digest.h"
#include "scheduler/http/server.h"
#include "tests/support/outside.h"
#include "tests/support/refusal.h"
#include "tests/system/stack.h"

namespace emosweep {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;

class Datasets : public System {
 protected:
  // Returns the URL of a server on loopback with the folder's files.
  std::string serve(const fs::path& folder) {
    const auto answer = [folder](const Request& request) -> Response {
      if (!fs::exists(folder / request.segments.back())) {
        throw HttpError(404, "Not found");
      }
      return {folder / request.segments.back()};
    };
    site.emplace("127.0.0.1", 0)
        .serve([=](const Request&) { return Endpoint{.answer = answer}; }, home.path());
    return fmt::format("http://127.0.0.1:{}", site->port());
  }

  std::optional<HttpServer> site;
};

TEST_F(Datasets, TheApiTakesTheSameFilesAndOptionsAsTheCli) {
  start({"--slots", "0"});
  const std::string file = "tests/vectors/talk.parquet";
  const Json inspected = ask({"dataset", "inspect", file, "--column", "vector=embedding",
                              "--order-by", "said_at", "--neutral", "Joy"});
  Query query{{"column", "vector=embedding"}, {"order_by", "said_at"}, {"neutral", "Joy"}};
  const Json added = api().upload("/datasets/talk", file, query);
  for (const auto& [key, value] : inspected.items()) {
    EXPECT_EQ(added[key], value) << key;
  }
  EXPECT_EQ(added["neutral"], "joy");
  EXPECT_TRUE(is_stored(added["digest"]) && is_stored(added["vectors"]["digest"]));

  const Json previewed = api().upload("/datasets/other", file, {{"dry_run", "true"}});
  EXPECT_FALSE(is_stored(previewed["digest"]));
  EXPECT_THAT(refusal_of([&] { api().upload("/datasets/talk", file); }),
              HasSubstr("never changes"));
  EXPECT_THAT(refusal_of([&] { api().upload("/datasets/x", "LICENSE", {{"file", "a.csv"}}); }),
              testing::StartsWith("a.csv: found no header"));
  EXPECT_EQ(ask({"dataset", "ls"}).size(), 2);
}

TEST_F(Datasets, PicklesTrainOnTheirOwnVectorsWhichTheModelThenNeeds) {
  start();
  write_file(home / "cosmic.yaml",
             "{dataset: cosmic, model: emotionic, settings: {hidden_size: 8, epochs: 2}}");
  for (const char* corpus : {"iemocap-2", "dailydialog-3", "emorynlp-4", "meld-5"}) {
    const Json trained =
        ask({"train", home / "cosmic.yaml", "--data", "tests/vectors/pickles-numpy1.zip",
             "--within", corpus + std::string(".pkl")});
    EXPECT_EQ(trained["settings"]["encoder.name"], "imported");
  }
  ask({"dataset", "add", "cosmic", "tests/vectors/pickles-numpy2.zip", "--within", "meld-5.pkl"});
  EXPECT_EQ(ask({"submit", home / "cosmic.yaml", "--wait"})["state"], "succeeded");
  EXPECT_EQ(ask({"jobs", "1"}).size(), 1) << "there is nothing to encode";
  EXPECT_THAT(emosweep({"export", "1", home / "model"}).err, HasSubstr("cannot label text alone"));

  std::string rows;
  for (int t = 0; t < 5; ++t) {
    Json row{{"dialogue", 4}, {"speaker", t % 2}, {"text", ""}};
    for (int i = 0; i < 8; ++i) {
      row["vector"].push_back(4 - t + i / 4.0);
    }
    rows += dump_json(row) + "\n";
  }
  write_file(home / "test.jsonl", rows);
  EXPECT_EQ(ask({"predict", home / "model", home / "test.jsonl"}).at(4)["probabilities"],
            ask({"predictions", "2"}).at(4)["probabilities"]);
  expect_refusals(
      {{{"predict", home / "model", "examples/sample.csv"}, "'vector' of 8 numbers"},
       {{"submit", sweep_file(), "--set", "encoder.name=imported"}, "came with no vectors"}});
}

TEST_F(Datasets, RemovingOneSaysFirstWhatDependsOnItAndTakesItsFeatures) {
  start();
  ask({"submit", sweep_file(), "--wait"});
  const Json data = job(2)["inputs"]["dataset.json"];
  const Json features = job(2)["outputs"]["features.safetensors"];
  const Json report = ask({"report", "1"});
  const Json predictions = ask({"predictions", "3"});
  expect_refusals({{{"dataset", "rm", "sample"}, "1  tiny  succeeded"},
                   {{"dataset", "rm", "sampel"}, "did you mean 'sample'?"}});

  ask({"dataset", "add", "twin", "examples/sample.csv"});
  ask({"dataset", "rm", "twin"});
  EXPECT_TRUE(is_stored(data) && is_stored(features));
  ask({"dataset", "rm", "sample", "--yes"});
  EXPECT_FALSE(is_stored(data) || is_stored(features));
  EXPECT_EQ(ask({"dataset", "ls"}), Json::array());
  EXPECT_EQ(ask({"report", "1"}), report);
  ask({"export", "1", home / "model"});
  expect_refusals({{{"predictions", "3"}, "has been removed"},
                   {{"submit", sweep_file()}, "there is no dataset 'sample'"}});

  ask({"dataset", "add", "sample", "examples/sample.csv"});
  EXPECT_EQ(ask({"predictions", "3"}), predictions);
  EXPECT_EQ(ask({"submit", sweep_file(), "--wait"})["state"], "succeeded");
  EXPECT_EQ(job(5)["attempts"], 1) << "the features are made again";
}

TEST_F(Datasets, OneThatIsInUseIsNotRemoved) {
  start({"--slots", "0"});
  ask({"submit", sweep_file()});
  expect_refusals({{{"dataset", "rm", "sample", "--yes"}, "sweep 1 is still using the dataset"}});
  ask({"cancel", "1"});
  EXPECT_EQ(ask({"dataset", "rm", "sample", "--yes"})["sweeps"][0]["state"], "cancelled");
}

TEST_F(Datasets, FetchChecksThePublicCorporaAndShowsTheirTerms) {
  SKIP_WITHOUT_REFERENCE("data");
  start({"--slots", "0"});
  for (const std::string corpus : {"meld", "emorynlp", "dailydialog"}) {
    const fs::path folder = reference_path("data") / corpus;
    const Ran ran = emosweep({"dataset", "fetch", corpus, "--from", serve(folder), "--json"});
    ASSERT_EQ(ran.code, 0) << ran.err;
    EXPECT_THAT(ran.err, AllOf(HasSubstr("Licence: "), HasSubstr("Cite: ")));
    EXPECT_EQ(api().get("/datasets/" + corpus)["digest"],
              ask({"dataset", "inspect", folder})["digest"]);
  }
  ask({"dataset", "fetch", "meld", "--from", serve(reference_path("data/meld")), "--out",
       home / "out"});
  EXPECT_EQ(Digest::of_file(home / "out/dev_sent_emo.csv"),
            Digest::of_file(reference_path("data/meld/dev_sent_emo.csv")));
}

TEST_F(Datasets, FetchKeepsNothingOfAFileThatIsWrongOrMissing) {
  const std::string url = serve(home.path());
  write_file(home / "train_sent_emo.csv", read_file("examples/sample.csv"));
  for (const auto& [corpus, message] : {std::pair{"meld", "is not the published file"},
                                        {"emorynlp", "cannot fetch emorynlp_train_final.csv"}}) {
    const Ran ran = emosweep({"dataset", "fetch", corpus, "--from", url, "--out", home / "out"});
    EXPECT_EQ(ran.code, 1);
    EXPECT_THAT(ran.err, HasSubstr(message));
    EXPECT_FALSE(fs::exists(home / "out"));
  }
  expect_refusals({{{"dataset", "fetch", "mled", "--from", url}, "did you mean 'meld'?"},
                   {{"dataset", "fetch", "iemocap", "--from", url}, "by application only"}});
}

}  // namespace
}  // namespace emosweep
