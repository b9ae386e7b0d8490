#include "common/base/environment.h"
#include "common/files/token.h"
#include "tests/system/stack.h"

namespace emosweep {
namespace {

class Mlflow : public System {
 protected:
  HttpClient tracking() {
    return {up->url() + "/api/2.0/mlflow", read_token(home / "data/admin.token")};
  }

  Json post(const std::string& call, const Json& message) {
    return tracking().post("/" + call, dump_json(message));
  }

  std::string start_run() {
    const Json tags = parse_json(R"([{"key": "dataset", "value": "sample"}])");
    return post("runs/create", {{"tags", tags}})["run"]["info"]["run_id"];
  }
};

TEST_F(Mlflow, TheStockClientLogsAndSearches) {
  const auto clients = environment_variable("EMOSWEEP_CLIENTS");
  if (!clients) {
    GTEST_SKIP() << "EMOSWEEP_CLIENTS is not set; `make test` sets it";
  }
  start();
  ask({"submit",
       sweep_file("project: ours\nvariants: {full: {}, plain: {attention: none}}\nseeds: 2"),
       "--wait"});
  // Clean-up comes round every two leases.
  restart({"--slots", "0", "--lease", "1"});
  const Ran ran =
      run({*clients + "/bin/python",
           {"-B", "-m", "pytest", "tests/mlflow", "--quiet", "--tb=short",
            "--disable-plugin-autoload", "-pno:cacheprovider", "--basetemp", home / "tmp"},
           {{"MLFLOW_TRACKING_URI", up->url()},
            {"EMOSWEEP_DATA", home / "data"},
            {"MLFLOW_DISABLE_TELEMETRY", "true"},
            // A retry would hide a failure.
            {"MLFLOW_HTTP_REQUEST_MAX_RETRIES", "0"},
            {"TMPDIR", home.path()},
            {"no_proxy", "*"}}});
  EXPECT_EQ(ran.code, 0) << ran.out << ran.err;
}

TEST_F(Mlflow, ARunIsNeverScheduledOrRetriedAndHoldsNothing) {
  start({"--slots", "0"});
  const int silent = std::stoi(start_run());
  const std::string failed = start_run();
  post("runs/update", {{"run_id", failed}, {"status", "FAILED"}});
  post("runs/create", Json::object());  // Its sweep has no dataset.
  const Json before = job(silent);

  restart({"--slots", "1"});
  const std::string sweep = dump_json(before["sweep"]);
  EXPECT_EQ(emosweep({"retry", sweep}).code, 2);
  ask({"submit", sweep_file(), "--wait"});
  for (const char* key : {"state", "attempts", "worker", "heard_at"}) {
    EXPECT_EQ(job(silent).at(key), before.at(key)) << key;
  }
  EXPECT_EQ(job(std::stoi(failed))["state"], "failed");
  for (const Words& words : {Words{"sweeps"},
                             {"jobs", sweep},
                             {"show", failed},
                             {"logs", failed},
                             {"report", "logged-by-admin"}}) {
    const Ran ran = emosweep(words);
    EXPECT_EQ(ran.code, 0) << words[0] << ": " << ran.err;
  }

  EXPECT_THAT(emosweep({"show", std::to_string(silent)}).out, testing::HasSubstr("last heard"));

  ask({"dataset", "rm", "sample", "--yes"});
  post("runs/update", {{"run_id", std::to_string(silent)}, {"status", "FINISHED"}});
  const Json after = job(silent);
  EXPECT_EQ(after["state"], "succeeded");
  EXPECT_EQ(after["sweep"], before["sweep"]);
  EXPECT_NE(after["heard_at"], before["heard_at"]);
}

}  // namespace
}  // namespace emosweep
