#include <cmath>
#include <numeric>

#include "tests/support/refusal.h"
#include "tests/system/team.h"

namespace emosweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr auto objective = "validation.macro_f1";

// Sweep 1 has 6 configs of 3 seeds, whose scores are made up in the database.
class Leaderboard : public Team {
 protected:
  void SetUp() override {
    start({"--slots", "0"});
    ask({"submit", sweep_file(R"(parameters: {dropout: {values: [0.1, 0.2, 0.3]}}
variants: {full: {}, plain: {attention: none}}
seeds: 3)")});
    sql("INSERT INTO results (job, metrics, details, warnings, outputs) "
        "SELECT id, '{}', '{}', '[]', '{}' FROM jobs WHERE kind = 'train'");
  }

  // Each is an expression over a row of `jobs`.
  void end_jobs(const std::string& which, const std::string& state,
                const std::string& score) const {
    sql(fmt::format(R"(SELECT setseed(0.{});
      CREATE TEMP TABLE fates AS SELECT id, {} AS state, {} AS score FROM jobs WHERE kind = 'train' AND {};
      UPDATE results SET metrics = jsonb_build_object('{}', score, 'validation.loss', 1 - score,
        'test.macro_f1', 1 - score) FROM fates WHERE job = fates.id;
      UPDATE jobs j SET state = f.state, result = (SELECT id FROM results WHERE job = j.id
        AND f.state = 'succeeded') FROM fates f WHERE f.id = j.id)",
                    seed, state, score, which, objective));
  }

  // Each row as its variant and its dropout.
  Words order(const Query& query = {}, const std::string& path = "/sweeps/1/leaderboard") {
    Words names;
    for (const Json board = api().get(path, query); const Json& row : board["rows"]) {
      names.push_back(row["variant"].get<std::string>() + dump_json(row["settings"]["dropout"]));
    }
    return names;
  }

  int seed = 0;
};

TEST_F(Leaderboard, AndTheCountsAgreeWithTheJobsWhateverBecomesOfThem) {
  for (; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    end_jobs("random() < 0.6",
             "('{succeeded,succeeded,succeeded,queued,failed,diverged}'::text[])[1 + random() * 5]",
             "random()");
    std::map<std::string, int> counts;
    std::map<std::string, std::vector<double>> scores;
    for (const Json& job : api().get("/jobs", {{"sweep", "1"}})) {
      counts[job["state"]] += job["kind"] == "train" ? 1 : 0;
      if (job["state"] == "succeeded") {
        scores[job["config"]].push_back(job["metrics"][objective]);
      }
    }
    const Json sweep = api().get("/sweeps/1");
    for (const char* state : {"succeeded", "queued", "failed", "diverged"}) {
      EXPECT_EQ(sweep["counts"]["train"][state], counts[state]);
    }
    const Json rows = api().get("/sweeps/1/leaderboard")["rows"];
    ASSERT_EQ(rows.size(), 6);
    double above = 1;
    std::tuple<std::size_t, double, std::string> best;
    for (const Json& row : rows) {
      const std::vector<double>& own = scores[row["config"]];
      ASSERT_EQ(row["n"], own.size());
      const double mean = own.empty() ? -1 : std::reduce(own.begin(), own.end()) / own.size();
      EXPECT_LE(mean, std::exchange(above, mean));
      best = std::max(best, {own.size(), mean, row["config"]});
      if (own.size() == 2) {
        EXPECT_NEAR(row["metrics"][objective]["mean"], mean, 1e-12);
        EXPECT_NEAR(row["metrics"][objective]["std"], std::abs(own[0] - own[1]) / std::sqrt(2),
                    1e-12);
      }
    }
    EXPECT_EQ(sweep["best"]["config"], std::get<std::string>(best));
  }
}

TEST_F(Leaderboard, AConfigOfVeryManySeedsLagsLittleAndEndsExact) {
  const std::string id = dump_json(ask({"submit", sweep_file("seeds: 200")})["id"]);
  const auto finish = [&](int first, int last) {
    sql(fmt::format(R"(DO $$ BEGIN FOR one IN {}..{} LOOP
      WITH made AS (INSERT INTO results (job, metrics, details, warnings, outputs)
                    SELECT id, jsonb_build_object('{}', one / 1000.0), '{{}}', '[]', '{{}}'
                    FROM jobs WHERE sweep = {} AND seed = one RETURNING id, job)
      UPDATE jobs j SET state = 'succeeded', result = made.id FROM made WHERE j.id = made.job;
      END LOOP; END $$)",
                    first, last, objective, id));
    return api().get("/sweeps/" + id + "/leaderboard")["rows"].at(0);
  };
  EXPECT_NEAR(finish(1, 100)["n"].get<int>(), 95, 5);
  const Json row = finish(101, 200);
  EXPECT_EQ(row["n"], 200);
  EXPECT_EQ(row["state"], "succeeded");
  EXPECT_NEAR(row["metrics"][objective]["mean"], 0.1005, 1e-12);
}

TEST_F(Leaderboard, SortsFiltersAndPagesButNeverByTheTestSplit) {
  end_jobs(
      "true",
      "CASE settings ->> 'attention' || (settings ->> 'dropout') WHEN 'none0.1' THEN 'diverged' "
      "WHEN 'immha0.3' THEN CASE seed WHEN 1 THEN 'succeeded' ELSE 'pruned' END "
      "ELSE 'succeeded' END",
      "(settings -> 'dropout')::float8 + (variants ? 'full')::int * 0.05");
  const Words ranked{"plain0.3", "full0.2", "plain0.2", "full0.1", "full0.3", "plain0.1"};
  EXPECT_EQ(order(), ranked);
  EXPECT_EQ(order({{"sort", "validation.loss"}}), ranked);
  EXPECT_EQ(order({}, "/datasets/sample/leaderboard"), ranked);
  EXPECT_THAT(order({{"order", "asc"}}),
              ElementsAre("full0.1", "plain0.2", "full0.2", "plain0.3", "full0.3", "plain0.1"));
  EXPECT_THAT(order({{"sort", "dropout"}, {"order", "desc"}, {"variant", "full"}}),
              ElementsAre("full0.3", "full0.2", "full0.1"));
  EXPECT_THAT(order({{"where", "dropout >= 2e-1"}, {"where", "attention=none"}}),
              ElementsAre("plain0.3", "plain0.2"));
  EXPECT_THAT(order({{"where", "attention!=0"}, {"where", "validation.loss>0.82"}}),
              ElementsAre("full0.1"));
  EXPECT_THAT(order({{"where", R"(a" == 1 || $."causal=true)"}}), ElementsAre());
  EXPECT_THAT(order({{"q", "PLA"}, {"state", "diverged"}}), ElementsAre("plain0.1"));
  EXPECT_THAT(order({{"limit", "2"}, {"offset", "3"}}), ElementsAre("full0.1", "full0.3"));
  client().send("PATCH", "/jobs/3", R"({"starred": true})");
  EXPECT_THAT(order({{"starred", "true"}}), ElementsAre("full0.1"));

  const Json top = api().get("/sweeps/1/leaderboard", {{"limit", "1"}});
  EXPECT_EQ(top["total"], 6);
  EXPECT_EQ(top["rows"][0]["best"], true);
  EXPECT_EQ(top["searched"].get<Words>(), (Words{"attention", "dropout"}));
  const Json sample = api().get("/sweeps/1/sample", {{"limit", "3"}});
  EXPECT_EQ(sample["total"], 5);
  EXPECT_EQ(sample["points"].size(), 3);
  EXPECT_EQ(sample["points"][0]["config"], top["rows"][0]["config"]);
  for (const Query& query : {Query{{"sort", "test.macro_f1"}}, Query{{"where", "test.loss<1"}}}) {
    EXPECT_THAT(refusal_of([&] { order(query); }), HasSubstr("by a test score"));
  }
  sql("UPDATE results SET metrics = '{}' WHERE job = 3; UPDATE jobs SET id = id WHERE id = 3");
  EXPECT_EQ(api().get("/sweeps/1/leaderboard", {{"starred", "true"}})["rows"].at(0)["n"], 2);
  EXPECT_EQ(api().get("/jobs", {{"limit", "1"}, {"offset", "2"}})[0]["id"], 4);
}

TEST_F(Leaderboard, ThinnedCurvesKeepTheirEndsAndEachSeedsSpikes) {
  const std::string config = job(3)["config"];
  sql(fmt::format(R"(INSERT INTO points (job, name, step, attempt, value)
    SELECT id, 'train.loss', step, 1, seed + CASE (seed, step) = (1, 777) WHEN true THEN -9 ELSE 0 END
                                           + CASE (seed, step) = (3, 778) WHEN true THEN 9 ELSE 0 END
    FROM jobs, generate_series(1, 5000) step WHERE config = '{}')",
                  config));
  const Json points = api().get(
      "/sweeps/1/curves",
      {{"config", config}, {"metric", "train.loss"}, {"points", "20"}})["curves"][0]["points"];
  EXPECT_LE(points.size(), 20);
  EXPECT_EQ(points.front(), parse_json(R"({"step": 1, "mean": 2, "min": 1, "max": 3, "n": 3})"));
  EXPECT_EQ(points.back()["step"], 5000);
  EXPECT_THAT(dump_json(points), testing::AllOf(HasSubstr("\"min\":-8"), HasSubstr("\"max\":12")));
  EXPECT_THAT(dump_json(api().get("/jobs/3/curves", {{"points", "4"}})), HasSubstr("[777,-8]"));
  EXPECT_EQ(api().get("/jobs/3/curves", {{"points", "5000"}})["train.loss"].size(), 5000);
}

}  // namespace
}  // namespace emosweep
