#include "common/formats/archive.h"
#include "tests/system/team.h"

namespace emosweep {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

class Tracking : public Team {
 protected:
  std::vector<int> ids(const std::string& path) {
    std::vector<int> found;
    for (const Json& one : api().get(path)) {
      found.push_back(one["id"]);
    }
    return found;
  }
};

TEST_F(Tracking, TheTeamSharesTagsNotesAndStarsAndOwnersArchive) {
  start({"--slots", "0"});
  ask({"submit", sweep_file("project: erc")});
  ask({"submit", sweep_file()});
  Browser ann = client(add_user("ann", "member"));
  ann.send("PATCH", "/sweeps/1", R"({"tags": ["paper", "é", "paper"], "note": "Table 3"})");
  ann.send("PATCH", "/sweeps/1", R"({"starred": true})");
  ann.send("PATCH", "/jobs/6", R"({"tags": ["odd"]})");
  EXPECT_EQ(api().get("/sweeps/1")["tags"].get<Words>(), (Words{"paper", "é"}));
  for (const char* filter : {"tag=paper", "q=table", "starred=true", "project=erc", "offset=1"}) {
    EXPECT_THAT(ids(std::string("/sweeps?") + filter), ElementsAre(1)) << filter;
  }
  EXPECT_THAT(ids("/jobs?tag=odd"), ElementsAre(6));
  EXPECT_THAT(ann.send("PATCH", "/jobs/6", R"({"stared": true})").body, HasSubstr("'starred'?"));
  EXPECT_EQ(ann.send("PATCH", "/jobs/6", dump_json({{"note", std::string(10'001, 'x')}})).status,
            400);

  const std::string archive = R"({"archived": true})";
  EXPECT_EQ(client().send("PATCH", "/sweeps/1", archive).status, 409);
  EXPECT_EQ(client().send("DELETE", "/sweeps/1").status, 409);
  ask({"cancel", "1"});
  EXPECT_THAT(ids("/sweeps?active=true"), ElementsAre(4));
  EXPECT_EQ(ann.send("PATCH", "/sweeps/1", archive).status, 403);
  EXPECT_EQ(ann.send("DELETE", "/sweeps/1").status, 403);
  EXPECT_EQ(client().send("PATCH", "/sweeps/1", archive).json()["note"], "Table 3");
  EXPECT_THAT(ids("/sweeps"), ElementsAre(4));
  EXPECT_THAT(ids("/sweeps?archived=true"), ElementsAre(1));
  EXPECT_EQ(api().get("/datasets/sample/leaderboard")["total"], 1);
  const Json projects = api().get("/projects");
  EXPECT_EQ(projects.at(0)["active"], 1);
  EXPECT_EQ(projects.at(1)["sweeps"], 0);
}

TEST_F(Tracking, AStarredJobKeepsItsWeightsAndItsSweep) {
  start({"--slots", "0", "--lease", "2"});
  ask({"submit", sweep_file("seeds: 3"), "--set", "epochs=1"});
  for (const char* path : {"/jobs/3", "/jobs/4", "/jobs/5"}) {
    client().send("PATCH", path, R"({"starred": true})");
  }
  const Service lender(worker("worker"));
  ask({"watch", "1"});
  const auto count_weights = [&] {
    return std::ranges::count_if(std::vector{3, 4, 5}, [&](int id) {
      return job(id)["outputs"].contains("weights.safetensors");
    });
  };
  wait_until("clean-up has been",
             [&] { return sql("SELECT count(*) FROM results WHERE NOT is_sifted") == "0\n"; });
  EXPECT_EQ(count_weights(), 3);
  EXPECT_THAT(client().send("DELETE", "/sweeps/1").body, HasSubstr("job 3 of sweep 1 is starred"));
  for (const char* path : {"/jobs/3", "/jobs/4", "/jobs/5"}) {
    client().send("PATCH", path, R"({"starred": false})");
  }
  wait_until("only the best has its weights", [&] { return count_weights() == 1; });
}

TEST_F(Tracking, DeletingASweepFreesItsFilesButNotWhatAnotherHasReused) {
  start();
  ask({"submit", sweep_file("parameters: {dropout: {values: [0.3, 0.1]}}"), "--wait"});
  ask({"submit", sweep_file(), "--set", "reuse=true", "--wait"});  // 5, with the jobs 6 and 7.
  const Json features = job(2)["outputs"]["features.safetensors"];
  const Json own = job(4)["outputs"]["predictions.json"];
  const Json predictions = ask({"predictions", "7"});
  const Json curves = api().get("/jobs/7/curves");
  ASSERT_THAT(job(6)["reason"].get<std::string>(), HasSubstr("reused the features of job 2"));
  ASSERT_EQ(job(7)["reused_from"], 3);

  EXPECT_EQ(client().send("DELETE", "/sweeps/1").status, 200);
  EXPECT_EQ(client().get("/jobs/3").status, 404);
  EXPECT_FALSE(is_stored(own));
  EXPECT_EQ(ask({"predictions", "7"}), predictions);
  EXPECT_EQ(api().get("/jobs/7/curves"), curves);
  ask({"submit", sweep_file(), "--set", "dropout=0.2", "--wait"});  // 8, with 9 and 10.
  EXPECT_THAT(job(9)["reason"].get<std::string>(), HasSubstr("reused the features of job 6"));

  client().send("DELETE", "/sweeps/5");
  EXPECT_TRUE(is_stored(features));
  client().send("DELETE", "/sweeps/8");
  EXPECT_FALSE(is_stored(features));
  for (const char* table : {"points", "log_lines", "results", "standings", "tallies"}) {
    EXPECT_EQ(sql(std::string("TABLE ") + table), "");
  }
  EXPECT_EQ(ask({"submit", sweep_file(), "--wait"})["state"], "succeeded");
}

TEST_F(Tracking, DialoguesShowACellOfTheConfusionMatrixOrWhereTwoJobsDiffer) {
  start();
  ask({"submit", sweep_file("seeds: 2"), "--wait"});
  const Json analysis = job(3)["details"]["test"];
  const Words labels = analysis["labels"];
  for (std::size_t gold = 0; gold < labels.size(); ++gold) {
    const Query cell{{"gold", labels[gold]}, {"predicted", labels[2]}};
    EXPECT_EQ(api().get("/jobs/3/dialogues", cell)["matches"], analysis["confusion"][gold][2]);
  }
  const Json first = ask({"predictions", "3"});
  const Json second = ask({"predictions", "4"});
  std::vector<Json> expected;
  for (std::size_t row = 0; row < first.size(); ++row) {
    if (first[row]["predicted"] != second[row]["predicted"]) {
      expected.push_back(Json::array({first[row]["text"], second[row]["predicted"]}));
    }
  }
  std::vector<Json> found;
  for (int offset = 0, total = 1; offset < total; offset += 2) {
    const Json page = api().get(
        fmt::format("/jobs/3/dialogues?against=4&disagree=true&limit=2&offset={}", offset));
    total = page["total"];
    for (const Json& dialogue : page["dialogues"]) {
      for (const Json& utterance : dialogue["utterances"]) {
        if (utterance["matches"] == true) {
          found.push_back(
              Json::array({utterance["text"], utterance["predictions"][1]["predicted"]}));
        }
      }
    }
  }
  ASSERT_FALSE(expected.empty());
  EXPECT_EQ(found, expected);
  EXPECT_THAT(read_file("examples/sample.csv"), HasSubstr(first[0]["text"].get<std::string>()));
}

TEST_F(Tracking, ADownloadedModelPredictsOnceUnpacked) {
  start();
  ask({"submit", sweep_file(), "--wait"});
  api().download("/jobs/3/model.zip", home / "model.zip");
  fs::create_directory(home / "model-3");
  for (Archive zip(home / "model.zip", "model.zip"); const auto entry = zip.next();) {
    zip.unpack(home / entry->name, entry->declared_bytes + (1 << 20));
  }
  ask({"export", "3", home / "exported"});
  write_file(home / "talk.csv", "dialogue,speaker,text\n1,A,I lost my keys.\n1,B,Oh no!\n");
  EXPECT_EQ(ask({"predict", home / "model-3", home / "talk.csv"}),
            ask({"predict", home / "exported", home / "talk.csv"}));
  wait_until("its copy is gone", [&] { return fs::is_empty(home / "data/incoming"); });
}

TEST_F(Tracking, TheClusterShowsWhatRunsAndWaitsToThoseWhoSeeIt) {
  start({"--slots", "1"});
  start_endless_job();
  ask({"submit", sweep_file("seeds: 2")});
  const Json worker = api().get("/workers").at(0);
  EXPECT_EQ(worker["jobs"].at(0)["id"], 3);
  EXPECT_EQ(
      worker["use"],
      Json::array({{{"slots", 1}, {"busy_slots", 1}, {"reserved_mib", job(3)["memory_mib"]}}}));
  const Json waiting = api().get("/queue").at(0);
  EXPECT_EQ(waiting["queued"], 2);
  EXPECT_EQ(waiting["reason"], job(waiting["job"])["reason"]);
  wait_until("there is an estimate", [&] { return api().get("/sweeps/1")["seconds_left"] > 0; });
  EXPECT_EQ(api().get("/sweeps/1/curves")["curves"].at(0)["state"], "running");

  Browser outsider = client(add_user("ann", "viewer"));
  ask({"project", "limit", "default", "admin"});
  EXPECT_EQ(outsider.get("/queue").json(), Json::array());
  EXPECT_EQ(outsider.get("/workers").json().at(0)["jobs"], Json::array());
  EXPECT_EQ(outsider.get("/workers").json().at(0)["busy_slots"], 1);
}

TEST_F(Tracking, TheFormsDefaultsAndAblationsAreAcceptedAndARefusalNamesItsField) {
  start({"--slots", "0"});
  const Json model = api().get("/models").at(0);
  Json file{{"dataset", "sample"}, {"model", model["name"]}};
  for (const Json& setting : model["settings"]) {
    file["settings"][setting["name"].get<std::string>()] = setting["default"];
  }
  file["settings"]["encoder.name"] = "ngrams";
  for (const Json& ablation : model["ablations"]) {
    file["variants"][ablation["name"].get<std::string>()] = ablation["settings"];
  }
  const auto preview = [&] {
    return client().send("POST", "/sweeps?dry_run=true", dump_json(file));
  };
  EXPECT_EQ(preview().json()["jobs"].size(), 10) << preview().body;
  file["settings"]["lr"] = -1;
  EXPECT_EQ(preview().json()["field"], "settings.lr");
}

}  // namespace
}  // namespace emosweep
