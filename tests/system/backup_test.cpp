#include <thread>

#include "cli/server/postgres.h"
#include "common/files/digest.h"
#include "common/files/token.h"
#include "scheduler/store/visit.h"
#include "tests/system/team.h"

namespace emosweep {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

class Backup : public Team {
 protected:
  Words backing_up(const Words& more = {}) const {
    Words words{"backup", vault, "--dir", home / "data"};
    words.append_range(more);
    return words;
  }
  Words restoring(const std::string& folder) const {
    return {"restore", vault, "--dir", home / folder};
  }
  Command serving(const std::string& folder, const std::string& port = "0") const {
    return command({"up", "--dir", home / folder, "--port", port, "--slots", "0", "--json"});
  }

  // Adds a dataset that no other is like, and returns the name of its file.
  std::string add_dataset(const std::string& name) const {
    write_file(home / "new.csv",
               fmt::format("{}61,A,{},joy,test\n", read_file("examples/sample.csv"), name));
    return ask({"dataset", "add", name, home / "new.csv"})["digest"];
  }

  // A copy of the program whose pg_dump waits until there is a file `go`.
  Command slow_backup() const {
    const fs::path bin = home / "bin";
    fs::create_directory(bin);
    fs::copy_file(sibling_program("emosweep"), bin / "emosweep", fs::copy_options::skip_existing);
    write_file(bin / "pg_dump",
               fmt::format("#!/bin/sh\ncd '{}'; echo \"$@\" >began.part; mv began.part began\n"
                           "until [ -e go ]; do sleep 0.05; done; exec '{}' \"$@\"\n",
                           home.path().string(), sibling_program("pg_dump").string()));
    fs::permissions(bin / "pg_dump", fs::perms::owner_all);
    Command slow = command(backing_up());
    slow.program = bin / "emosweep";
    return slow;
  }
  void wait_for_dump() const {
    wait_until("the dump has begun", [&] { return fs::remove(home / "began"); });
  }

  const fs::path vault = home / "vault";
};

void flip_a_bit(const fs::path& file) {
  std::string bytes = read_file(file);
  bytes[bytes.size() / 2] ^= 1;
  write_file(file, bytes);
}

TEST_F(Backup, OneTakenDuringASweepRestoresWithTheSameReportsAndTheSweepFinishes) {
  start({"--slots", "0"});
  const std::string port = port_of(up->url());
  Service lender(worker("worker", {"--checkpoint", "0.1"}));
  const Json finished = ask({"submit", sweep_file("seeds: 2"), "--wait"})["id"];
  const Json report = ask({"report", dump_json(finished)});
  const std::string predictions = emosweep({"predictions", "3"}).out;
  const std::string ann = add_user("ann", "viewer");
  const std::string sweep = dump_json(
      ask({"submit", sweep_file("seeds: 2"), "--set", "epochs=60", "--set", "patience=0"})["id"]);
  const int first = ask({"jobs", sweep})[1]["id"];
  const auto tell_trainers = [&](int signal) {
    std::ranges::for_each(lender.trainers(), [&](pid_t trainer) { kill(trainer, signal); });
  };
  // They run in short bursts, so that the backup finds the job under way on any machine.
  wait_until("there is a checkpoint", [&] {
    tell_trainers(SIGCONT);
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
    tell_trainers(SIGSTOP);
    const Json history = job(first)["history"];
    return !history.empty() && !history[0]["checkpoint"].is_null();
  });
  ask(backing_up());
  tell_trainers(SIGCONT);
  ask({"watch", sweep});
  const Json rows = ask({"report", sweep})["rows"];
  const Json later =
      ask({"submit", sweep_file(), "--set", "epochs=100000", "--set", "patience=0"})["id"];
  wait_until("a job that the backup lacks trains",
             [&] { return !job(later.get<int>() + 2)["metrics"].empty(); });

  up.reset();
  ask(restoring("anew"));
  up.emplace(serving("anew", port)).url();
  EXPECT_EQ(ask({"report", dump_json(finished)}), report);
  EXPECT_EQ(emosweep({"predictions", "3"}).out, predictions);
  ask({"export", dump_json(finished), home / "model"});
  // The worker was never stopped, and comes back with the later job.
  EXPECT_EQ(ask({"watch", sweep})["state"], "succeeded");
  EXPECT_EQ(ask({"report", sweep})["rows"], rows);
  EXPECT_EQ(job(first)["history"][0]["reason"], "the server was restored from a backup");
  EXPECT_THAT(emosweep({"logs", std::to_string(first)}).out, HasSubstr("resuming epoch"));
  EXPECT_GT(ask({"submit", sweep_file(), "--wait"})["id"], later.get<int>() + 2);
  become(ann);
  EXPECT_EQ(ask({"sweeps"}).size(), 3);
}

TEST_F(Backup, ItKeepsFilesThatTheServerDeletesMeanwhile) {
  start({"--slots", "0"});
  const std::string file = add_dataset("doomed");
  auto slow = std::async(std::launch::async, run, slow_backup());
  wait_for_dump();
  ask({"dataset", "rm", "doomed"});
  EXPECT_FALSE(fs::exists(home / "data/files" / file));
  add_dataset("late");
  expect_refusals({{backing_up(), "another backup of this server is under way"}});
  write_file(home / "go", "");
  ASSERT_EQ(slow.get().code, 0);

  ask(restoring("anew"));
  up.emplace(serving("anew")).url();
  const Json datasets = ask({"dataset", "ls"});
  ASSERT_EQ(datasets.size(), 2);
  EXPECT_EQ(datasets[0]["name"], "doomed");
  EXPECT_EQ(Digest::of_file(home / "anew/files" / file).hex(), file);
}

TEST_F(Backup, NothingIsDeletedWhileItChoosesItsFiles) {
  start({"--slots", "0", "--lease", "1"});
  const fs::path file = home / "data/files" / add_dataset("doomed");
  Visit backup(cli::EmbeddedPostgres::address_of_running(home / "data"));
  backup.rows("deletions_hold");
  ask({"dataset", "rm", "doomed"});
  EXPECT_TRUE(fs::exists(file));
  backup.rows("deletions_allow");
  wait_until("clean-up has made up for it", [&] { return !fs::exists(file); });
}

TEST_F(Backup, OneThatIsKilledIsNotTakenForWholeAndHoldsNoDisk) {
  start({"--slots", "0", "--lease", "1"});
  Service slow(slow_backup());
  wait_for_dump();
  EXPECT_FALSE(fs::is_empty(home / "data/pinned"));
  slow.stop(SIGKILL);
  expect_refusals({{restoring("anew"), "has been finished"}});
  wait_until("its pins are dropped", [&] { return fs::is_empty(home / "data/pinned"); });
  EXPECT_EQ(ask(backing_up())["backup"], (vault / "backup-1.json").string());
}

TEST_F(Backup, ALaterOneCopiesOnlyWhatIsNewAndTheOldestAreDeleted) {
  start({"--slots", "0"});
  const std::string file = add_dataset("brief");
  const Json first = ask(backing_up());
  EXPECT_EQ(first["copied_bytes"], first["bytes"]);
  ask({"dataset", "rm", "brief"});
  const std::string token = read_token(home / "data/admin.token");
  up.reset();
  const Json second = ask(backing_up());
  const std::string dump = parse_json(read_file(second["backup"]))["database"];
  EXPECT_EQ(second["copied_bytes"], fs::file_size(vault / "objects" / dump));
  EXPECT_EQ(second["files"], 1);

  EXPECT_EQ(ask({"restore", first["backup"], "--dir", home / "anew"})["files"], 2);
  ask(backing_up({"--keep", "2"}));
  EXPECT_FALSE(fs::exists(first["backup"].get<fs::path>()));
  EXPECT_FALSE(fs::exists(vault / "objects" / file));
  ask({"backup", "--verify", second["backup"]});

  for (const fs::path& path :
       {vault, vault / "objects", vault / "objects" / dump, second["backup"].get<fs::path>()}) {
    EXPECT_EQ(fs::status(path).permissions() & ~fs::perms::owner_all, fs::perms::none) << path;
  }
  EXPECT_THAT(run({sibling_program("pg_restore"), {"--file=-", vault / "objects" / dump}}).out,
              testing::AllOf(HasSubstr(Digest::of(token).hex()), Not(HasSubstr(token))));
}

TEST_F(Backup, DamageIsNamedAndRestoresNothing) {
  start({"--slots", "0"});
  const std::string file = ask({"dataset", "ls"})[0]["digest"];
  const fs::path manifest = ask(backing_up())["backup"];
  const Json whole = parse_json(read_file(manifest));
  const auto with = [&](const Json& change) {
    return [&, change] { write_file(manifest, dump_json(whole.patch(Json::array({change})))); };
  };
  const auto set = [&](const char* path) {
    return with({{"op", "replace"}, {"path", path}, {"value", 99}});
  };
  const fs::path objects = vault / "objects";
  fs::copy(vault, home / "intact", fs::copy_options::recursive);
  const std::vector<std::pair<std::function<void()>, std::string>> harms{
      {[&] { flip_a_bit(objects / file); }, file + " has changed"},
      {[&] { flip_a_bit(objects / whole["database"]); }, "has changed"},
      {[&] { fs::resize_file(objects / file, 9); }, file + " has changed"},
      {[&] { fs::remove(objects / file); }, file + " is missing"},
      {[&] { fs::resize_file(manifest, 99); }, "backup-1.json is damaged"},
      {set("/format"), "has format 99"}};
  for (const auto& [harm, message] : harms) {
    harm();
    expect_refusals({{restoring("anew"), message}});
    const Ran verified = emosweep({"backup", "--verify", vault});
    EXPECT_NE(verified.code, 0);
    EXPECT_THAT(verified.err, HasSubstr(message));
    EXPECT_FALSE(fs::exists(home / "anew/files"));
    fs::remove_all(vault);
    fs::copy(home / "intact", vault, fs::copy_options::recursive);
  }
  set("/migrations")();
  expect_refusals({{restoring("anew"), "is of a later emosweep"}});
  write_file(manifest, dump_json(whole));
  ask(restoring("anew"));
}

TEST_F(Backup, AFileThatTheServerHasLostFailsItButNotTheRest) {
  start({"--slots", "0"});
  ask(backing_up());
  const std::string file = add_dataset("rotten");
  flip_a_bit(home / "data/files" / file);
  const Ran ran = emosweep(backing_up({"--keep", "1"}));
  EXPECT_EQ(ran.code, 1);
  EXPECT_THAT(ran.err, HasSubstr(file));
  EXPECT_TRUE(fs::exists(vault / "backup-1.json"));
  EXPECT_EQ(emosweep({"backup", vault, "--verify"}).code, 1);
  EXPECT_EQ(ask(restoring("anew"))["lost"], Json::array({file}));
}

TEST_F(Backup, NeitherCommandOverwritesWhatIsInUse) {
  start({"--slots", "0"});
  ask(backing_up());
  fs::create_directories(home / "stranger/files");
  write_file(home / "stranger/files/notes.txt", "mine");
  expect_refusals({{restoring("data"), "another emosweep is running in it"},
                   {restoring("stranger"), "has files but no database"},
                   {{"restore", home / "data", "--dir", home / "anew"}, "was not made by"},
                   {{"backup", home / "data", "--dir", home / "data"}, "is neither empty nor"},
                   {{"backup", vault, "--dir", home / "nowhere"}, "no server has run in"}});
  up.emplace(serving("other")).url();
  expect_refusals({{{"backup", vault, "--dir", home / "other"}, "backups of another server"}});
  up.reset();
  expect_refusals({{restoring("data"), "is in use, by its table 'datasets'"}});
  // It has run, but holds nothing.
  ask(restoring("other"));
  up.emplace(serving("other")).url();
  EXPECT_EQ(ask({"dataset", "ls"}).size(), 1);
}

TEST_F(Backup, ItMovesAServerBetweenATeamsDatabasesWithNoPasswordInACommandLine) {
  const cli::EmbeddedPostgres postgres(home.path());
  psql(postgres.address(), "CREATE USER lab");
  psql(postgres.address(), "CREATE DATABASE second OWNER lab");
  const std::string second = postgres.address() + " user=lab dbname=second";
  environment["EMOSWEEP_DATABASE"] = postgres.address() + " password='it\\'s secret'";
  Service service(command({"scheduler", "--dir", home / "data", "--port", "0", "--json"}));
  use(service);
  write_file(home / "go", "");
  ASSERT_EQ(run(slow_backup()).code, 0);
  EXPECT_THAT(read_file(home / "began"),
              testing::AllOf(HasSubstr("dbname='postgres'"), Not(HasSubstr("secret"))));
  expect_refusals({{restoring("anew"), "a scheduler is running on this database"}});

  environment["EMOSWEEP_DATABASE"] = second;
  psql(second, "CREATE TABLE notes ()");
  expect_refusals({{restoring("anew"), "by its table 'notes'"}});
  // PostgreSQL refuses this restore halfway, at the table of that name.
  psql(second, "DROP TABLE notes; CREATE SEQUENCE users");
  EXPECT_EQ(emosweep(restoring("anew")).code, 1);
  EXPECT_EQ(psql(second, "SELECT to_regclass('datasets') IS NULL"), "t\n");
  psql(second, "DROP SEQUENCE users");
  ask(restoring("anew"));
  Service moved(scheduler(second, {"--dir", home / "anew", "--port", "0"}));
  const std::string url = moved.url();
  EXPECT_EQ(HttpClient(url, read_token(home / "anew/admin.token")).get("/api/v1/datasets"),
            ask({"dataset", "ls"}));
}

}  // namespace
}  // namespace emosweep
