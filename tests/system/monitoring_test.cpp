// Metrics, logs, probes, and the tokens that a deployment provides.

#include <set>
#include <sstream>

#include "cli/server/postgres.h"
#include "common/base/words.h"
#include "common/files/token.h"
#include "tests/system/team.h"

namespace emosweep {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

Words lines_of(const std::string& text) {
  Words lines;
  std::istringstream in(text);
  for (std::string line; std::getline(in, line);) {
    lines.push_back(line);
  }
  return lines;
}

class Monitoring : public Team {
 protected:
  std::string scrape(const std::string& token = "") {
    Browser scraper = client(token);
    scraper.url = up->url();
    return scraper.get("/metrics").body;
  }

  double measure(const std::string& series, const std::string& token = "") {
    for (const std::string& line : lines_of(scrape(token))) {
      if (line.starts_with(series + " ")) {
        return std::stod(line.substr(series.size()));
      }
    }
    throw Error("/metrics has no {}", series);
  }

  // The same command, with its standard error in the file `name`.
  Command logging_to(const std::string& name, Command command) const {
    return through({"/bin/sh", "-c", R"(exec "$@" 2>"$0")", home / name}, std::move(command));
  }
};

TEST_F(Monitoring, MetricsFollowJobsWorkersAndLosses) {
  start({"--slots", "0", "--lease", "2"});
  const std::string lost = R"(emosweep_attempts_lost_total{cause="worker"})";
  EXPECT_EQ(measure("emosweep_store_files"), 1);
  EXPECT_EQ(measure("emosweep_store_bytes"),
            fs::directory_iterator(home / "data/files")->file_size());
  EXPECT_EQ(measure("emosweep_disk_size_bytes"), fs::space(home.path()).capacity);
  EXPECT_EQ(measure(lost), 0);

  Service lender(worker("worker"));
  start_endless_job();
  EXPECT_EQ(measure(R"(emosweep_jobs{kind="encode",state="succeeded"})"), 1);
  EXPECT_EQ(measure(R"(emosweep_jobs{kind="train",state="running"})"), 1);
  EXPECT_EQ(measure(R"(emosweep_slots{device="cpu",state="busy"})"), 1);
  EXPECT_EQ(measure(R"(emosweep_slots{device="cpu",state="free"})"), 1);
  EXPECT_EQ(measure(R"(emosweep_workers{device="cpu",state="ready"})"), 1);
  EXPECT_GT(measure("emosweep_commit_duration_seconds_count"), 0);
  EXPECT_EQ(measure(R"(emosweep_http_request_duration_seconds_count{operation="submit_sweep"})"),
            1);

  lender.stop(SIGKILL);
  wait_until("its job is queued", [&] { return measure("emosweep_queue_depth") == 1; });
  wait_until("the loss is counted", [&] { return measure(lost) >= 1; });
  EXPECT_EQ(measure(R"(emosweep_workers{device="cpu",state="away"})"), 1);
  ask({"pause", "1"});
  EXPECT_EQ(measure("emosweep_queue_depth"), 0);

  EXPECT_EQ(measure("emosweep_last_backup_timestamp_seconds"), 0);
  const std::time_t before = std::time(nullptr);
  ask({"backup", home / "vault", "--dir", home / "data"});
  EXPECT_GE(measure("emosweep_last_backup_timestamp_seconds"), before);
}

TEST_F(Monitoring, MetricsHoldNothingThatAUserWroteOrMayNotSee) {
  start({"--slots", "0"});
  const std::string outsider = add_user("vera", "viewer");
  ask({"project", "limit", "hush"});
  ask({"submit", sweep_file("project: hush\nname: hush")});
  for (const char* path : {"/hush", "/sweeps/hush", "/sweeps?hush=1"}) {
    client().get(path);
  }
  const std::string queued = R"(emosweep_jobs{kind="train",state="queued"})";
  EXPECT_EQ(measure(queued), 1);
  EXPECT_EQ(measure(queued, outsider), 0);
  EXPECT_EQ(measure("emosweep_queue_depth", outsider), 0);
  EXPECT_EQ(measure(R"(emosweep_http_requests_total{code="404"})"), 1);
  EXPECT_THAT(scrape(), Not(HasSubstr("hush")));
}

TEST_F(Monitoring, PromtoolAcceptsTheMetricsAndTheAlertsUseOnlyThem) {
  if (run({"/bin/sh", {"-c", "command -v promtool"}}).code != 0) {
    GTEST_SKIP() << "promtool is not on the PATH";
  }
  start({"--slots", "0"});
  const std::string metrics = scrape();
  write_file(home / "metrics", metrics);
  const Ran checked = run({"/bin/sh",
                           {"-c",
                            R"(promtool check metrics <"$0" && cd deploy/prometheus &&
                               promtool test rules alerts_test.yml)",
                            home / "metrics"}});
  EXPECT_EQ(checked.code, 0) << checked.out << checked.err;
  const Ran used = run({"/bin/grep", {"-o", "emosweep_[a-z_]*", "deploy/prometheus/alerts.yml"}});
  ASSERT_EQ(used.code, 0);
  for (const std::string& name : lines_of(used.out)) {
    if (!name.starts_with("emosweep_certificate")) {
      EXPECT_THAT(metrics, HasSubstr("\n" + name));
    }
  }
}

TEST_F(Monitoring, AJsonLogIsAnObjectALineWithIdsAndNoToken) {
  const std::string name = R"(a "name" {} %v \)";
  environment["EMOSWEEP_LOG_FORMAT"] = "json";
  up.emplace(logging_to("up.log", command({"up", "--dir", home / "data", "--port", "0", "--slots",
                                           "0", "--json", "--log-level", "debug"})));
  const std::string link = up->announced()["link"];
  ask({"dataset", "add", "sample", "examples/sample.csv"});
  Service lender(logging_to("worker.log", worker("worker")));
  ask({"submit", sweep_file(fmt::format("name: '{}'", name)), "--wait"});
  const std::string admin = read_token(home / "data/admin.token");
  client().get("/sweeps/" + admin + "?token=" + admin);
  Browser{up->url() + "/api/v1"}.sign_in(link);
  lender.stop(SIGTERM);
  up.reset();

  const std::string log = read_file(home / "up.log") + read_file(home / "worker.log");
  std::map<std::string, Json> by_field;
  for (const std::string& line : lines_of(log)) {
    const Json entry = parse_json(line);
    EXPECT_THAT(entry.at("time").get<std::string>(), testing::MatchesRegex("[-0-9]+T[:.0-9]+Z"));
    by_field.emplace(entry.at("level"), entry);
    for (const auto& field : entry.items()) {
      by_field.emplace(field.key(), entry);
    }
  }
  EXPECT_EQ(by_field["sweep"]["sweep"], 1);
  EXPECT_THAT(dump_json(by_field["sweep"]), HasSubstr(R"(a \"name\" {} %v \\)"));
  EXPECT_EQ(by_field["worker"]["worker"], 1);
  EXPECT_TRUE(by_field.contains("debug"));
  for (const std::string& secret :
       {admin, read_token(home / "worker.token"), link.substr(link.size() - 20)}) {
    EXPECT_THAT(log, Not(HasSubstr(secret)));
  }
}

TEST_F(Monitoring, TheLogsFlagsHoldForTheLastErrorToo) {
  const Words hopeless{"worker", "--join", "x", "--token-file", home / "two\nlines"};
  environment["EMOSWEEP_LOG_FORMAT"] = "json";
  const Json entry = parse_json(emosweep(hopeless).err);
  EXPECT_EQ(entry["level"], "error");
  EXPECT_THAT(entry["message"].get<std::string>(), HasSubstr("two\nlines"));
  environment["EMOSWEEP_LOG_FORMAT"] = "jsn";
  expect_refusals({{hopeless, "EMOSWEEP_LOG_FORMAT: 'jsn' is not one of text, json"}});
}

TEST_F(Monitoring, WithoutItsDatabaseASchedulerIsAliveButNotReady) {
  std::optional<cli::EmbeddedPostgres> postgres(std::in_place, home.path());
  Service service(scheduler(postgres->address()));
  Browser probe{service.url()};
  EXPECT_EQ(probe.get("/healthz").status, 200);
  postgres.reset();
  EXPECT_EQ(probe.get("/healthz").status, 503);
  EXPECT_EQ(probe.get("/livez").status, 200);
}

TEST_F(Monitoring, ProvidedTokensWorkFromTheFirstStartUntilTheirFilesChange) {
  const std::string admin = random_secret();
  write_file(home / "admin", admin);
  const Words words{
      "scheduler",          "--dir",        home / "data",         "--port",       "0", "--json",
      "--admin-token-file", home / "admin", "--worker-token-file", home / "lender"};
  up.emplace(command(words)).url();
  const std::string made = read_token(home / "lender");
  EXPECT_EQ(client(admin).get("/users").status, 200);
  EXPECT_EQ(client(made).get("/status").status, 200);
  EXPECT_EQ(client(made).get("/users").status, 403);
  EXPECT_FALSE(fs::exists(home / "data/admin.token"));
  up.reset();

  write_file(home / "lender", admin);
  expect_refusals({{words, "workers need another"}});
  write_file(home / "lender", "letmein");
  expect_refusals({{words, "could be guessed"}});
  write_file(home / "lender", random_secret());
  up.emplace(command(words)).url();
  EXPECT_EQ(client(made).get("/status").status, 401);
  EXPECT_EQ(client(read_token(home / "lender")).get("/status").status, 200);
}

// As in a container, where process ids repeat.
TEST_F(Monitoring, PostgresStartsThoughAnotherProgramHasItsLastId) {
  const Service stranger({"/bin/sleep", {"600"}});
  std::optional<cli::EmbeddedPostgres> postgres(std::in_place, home.path());
  const std::string left = read_file(home / "postgres/postmaster.pid");
  postgres.reset();
  write_file(home / "postgres/postmaster.pid",
             std::to_string(stranger.id()) + left.substr(left.find('\n')));
  EXPECT_NO_THROW(postgres.emplace(home.path()));
}

}  // namespace
}  // namespace emosweep
