// `emosweep slurm` on a real Slurm of one node, in a network that has only loopback.

#include <sstream>

#include "common/files/token.h"
#include "tests/system/stack.h"

namespace emosweep {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Slurm : public System {
 protected:
  void SetUp() override {
    if (geteuid() != 0 || !fs::exists("/usr/sbin/slurmd") || !fs::exists("/usr/sbin/slurmctld")) {
      GTEST_SKIP() << "it takes root, and Debian's slurm-wlm";
    }
    SKIP_WITHOUT_NAMESPACES();
    environment["SLURM_CONF"] = home / "slurm/slurm.conf";
    environment["XDG_STATE_HOME"] = home / "state";
    cluster.emplace(Command{"/usr/bin/unshare",
                            {"--net", "--pid", "--fork", "--kill-child", "--mount-proc",
                             "tests/system/slurm.sh", home / "slurm"}});
    cluster->announced();
    launcher = {"/usr/bin/nsenter", "--net", fmt::format("--target={}", cluster->id())};
    start({"--slots", "0"});
  }

  void TearDown() override {
    if (cluster) {
      cluster->stop(SIGKILL);
    }
  }

  // Each allocation has one of the node's two cores.
  Words lend(const Words& more, const std::string& memory = "3G") const {
    Words words{"slurm", "--time", "1:00:00", "--poll", "0.2", "--scratch", scratch};
    words.append_range(more);
    words.insert(words.end(), {"--", "-c", "1", "--mem", memory});
    return words;
  }

  // Returns the words that it prints.
  Words tell_slurm(const Words& words) const {
    Command line{launcher.front(), {launcher.begin() + 1, launcher.end()}, environment};
    line.arguments.append_range(words);
    const Ran ran = run(line);
    EXPECT_EQ(ran.code, 0) << ran.err;
    std::istringstream output(ran.out);
    return {std::istream_iterator<std::string>(output), {}};
  }

  // Of all allocations there have been, from the first.
  Words listed(const std::string& field) const {
    return tell_slurm({"squeue", "--noheader", "--states=all", "--sort=i", "--format=" + field});
  }

  // Stops the first allocation's trainer where it is.
  pid_t freeze_the_job() const {
    const std::string mark = "SLURM_JOB_ID=" + listed("%i").at(0) + '\0';
    for (const pid_t rank : processes("emosweep-rank")) {
      if (read_file(fmt::format("/proc/{}/environ", rank)).contains(mark)) {
        kill(rank, SIGSTOP);
        return rank;
      }
    }
    throw Error("the job has no trainer");
  }

  void expect_a_checkpoint_from_attempt(int number) const {
    const Json attempt = job(3)["history"][number - 1];
    EXPECT_EQ(attempt["reason"], "it was asked to give way");
    EXPECT_NE(attempt["checkpoint"], nullptr);
  }

  std::optional<Service> cluster;
  const fs::path scratch = home / "the node's $disk";
  const fs::path state = home / "state/emosweep/slurm/emosweep";
};

TEST_F(Slurm, ASweepFinishesThroughAllocationsThatComeAndGoAndOneIsCancelled) {
  environment["EMOSWEEP_TOKEN"] = read_token(home / "data/admin.token");
  Service pool(command(lend({"--max-allocations", "2", "--idle", "2", "--memory", "2"})));
  ask({"submit", sweep_file("seeds: 1\nvariants: {long: {epochs: 600}, a: {}, b: {epochs: 2}}"),
       "--set", "patience=0"});
  wait_until("the long job trains", [&] { return !job(3)["metrics"].empty(); });
  const pid_t rank = freeze_the_job();
  EXPECT_EQ(ask({"workers"})[0]["slots"], 1);
  EXPECT_EQ(ask({"workers"})[0]["memory_mib"], 2048);

  std::string shown = read_file(state / "worker.sh");
  for (const pid_t process : {rank, processes("emosweep").back(), pool.id()}) {
    shown += read_file(fmt::format("/proc/{}/cmdline", process));
  }
  shown += read_file(fmt::format("/proc/{}/environ", rank));
  EXPECT_THAT(shown, AllOf(Not(HasSubstr(read_token(state / "worker.token"))),
                           Not(HasSubstr(environment["EMOSWEEP_TOKEN"]))));

  wait_until("a second has done the short jobs, and gone",
             [&] { return listed("%T") == Words{"RUNNING", "COMPLETED"}; });
  tell_slurm({"scancel", listed("%i").at(0)});
  EXPECT_EQ(ask({"watch", "1"})["state"], "succeeded");
  expect_a_checkpoint_from_attempt(1);
  EXPECT_THAT(emosweep({"logs", "3"}).out, HasSubstr("resuming epoch"));
  EXPECT_EQ(job(3)["attempts"], 2);

  wait_until("the third has gone too",
             [&] { return listed("%T") == Words{"CANCELLED", "COMPLETED", "COMPLETED"}; });
  EXPECT_THAT(ask({"workers"}), IsEmpty());
  EXPECT_TRUE(fs::is_empty(scratch));
  EXPECT_TRUE(pool.stop(SIGINT).succeeded());
}

TEST_F(Slurm, AJobOutlastsAKilledCommandAndTheTimeLimitAndIsHandedBackAtCtrlC) {
  const Command line = command(lend({"--max-allocations", "1"}));
  Service killed(line);
  start_endless_job();
  const pid_t rank = freeze_the_job();
  EXPECT_NEAR(ask({"workers"})[0]["memory_mib"].get<int>(), 3072 - 100, 100);
  EXPECT_THAT(run(line).err, HasSubstr("another emosweep is running in it"));
  ask({"submit", sweep_file()});  // It would have an allocation of its own, but for the limit.
  killed.stop(SIGKILL);
  Service pool(line);

  // Slurm looks at time limits every 30 s, and this one is now within the grace.
  tell_slurm({"scontrol", "update", "JobId=" + listed("%i").at(0), "TimeLimit=2"});
  wait_until("its worker is leaving", [&] { return ask({"workers"})[0]["state"] == "draining"; });
  EXPECT_THAT(listed("%T"), ElementsAre("RUNNING"));
  kill(rank, SIGCONT);
  wait_until("the job resumes",
             [&] { return emosweep({"logs", "3"}).out.contains("resuming epoch"); });
  expect_a_checkpoint_from_attempt(1);

  EXPECT_TRUE(pool.stop(SIGINT).succeeded());
  EXPECT_THAT(listed("%T"), ElementsAre("COMPLETED", "COMPLETED"));
  EXPECT_EQ(job(3)["history"][1]["reason"], "it was asked to give way");
  EXPECT_THAT(emosweep({"token", "ls"}).out, Not(HasSubstr("slurm")));
  EXPECT_FALSE(fs::exists(state / "worker.token"));
}

TEST_F(Slurm, NoAllocationIsKeptForJobsThatArePausedOrTooLarge) {
  ask({"submit", sweep_file("resources: {ranks: 2}")});
  const Service pool(command(lend({"--max-allocations", "1", "--idle", "1"})));
  wait_until("one has shown its size", [&] { return listed("%T") == Words{"COMPLETED"}; });

  tell_slurm({"scontrol", "update", "NodeName=node", "State=drain", "Reason=test"});
  const std::string sweep = dump_json(ask({"submit", sweep_file()})["id"]);
  wait_until("one is asked for", [&] { return listed("%T") == Words{"COMPLETED", "PENDING"}; });
  ask({"pause", sweep});
  wait_until("it is given up", [&] { return listed("%T") == Words{"COMPLETED", "CANCELLED"}; });
}

TEST_F(Slurm, StartedAgainOnAnotherLoginNodeItEndsAllThatIsItsOwnAndNothingElse) {
  const auto lend_later = [&](const fs::path& folder) {
    Words words = lend({"--max-allocations", "1", "--dir", folder});
    words.emplace_back("--begin=now+1hour");
    return command(words);
  };
  tell_slurm({"sbatch", "--job-name=emosweep", "--hold", "--wrap=true"});
  ask({"submit", sweep_file()});
  const Service other(lend_later(home / "other"));
  wait_until("the other pool has asked", [&] { return listed("%T").size() == 2; });
  Service killed(lend_later(home / "a |pool"));
  wait_until("this one has asked", [&] { return listed("%T").size() == 3; });
  killed.stop(SIGKILL);

  const Words here = launcher;
  launcher.insert(launcher.end(),
                  {"unshare", "--uts", "sh", "-c", R"(hostname login2 && exec "$@")", "sh"});
  Service pool(lend_later(home / "./a |pool/"));
  launcher = here;
  const auto lent_tokens = [&] {
    return std::ranges::count_if(ask({"token", "ls"}), [](const Json& token) {
      return token.at("name").get<std::string>().starts_with("slurm");
    });
  };
  wait_until("it has started", [&] { return lent_tokens() == 3; });
  EXPECT_TRUE(pool.stop(SIGINT).succeeded());
  EXPECT_THAT(listed("%T"), ElementsAre("PENDING", "PENDING", "CANCELLED"));
  EXPECT_EQ(lent_tokens(), 1) << "the other pool's";
}

TEST_F(Slurm, WhatCannotWorkStopsItWithTheCause) {
  ask({"submit", sweep_file()});
  const Ran cut_off =
      emosweep(lend({"--max-allocations", "2", "--idle", "1", "--join", "http://127.0.0.1:1"}));
  EXPECT_EQ(cut_off.code, 1);
  EXPECT_THAT(cut_off.err.substr(cut_off.err.rfind("3 allocations in a row failed")),
              AllOf(HasSubstr("FAILED on node (NonZeroExitCode)"), HasSubstr("127.0.0.1:1")));
  EXPECT_THAT(listed("%T"), ElementsAre("FAILED", "FAILED", "FAILED"));

  const Words one{"--max-allocations", "1"};
  expect_refusals({{lend(one, "1T"), "Requested node configuration is not available"},
                   {lend({"--max-allocations", "1", "--join", up->announced()["link"]}),
                    "with nothing after it"}});
  tell_slurm({"scontrol", "update", "NodeName=node", "NodeHostname=elsewhere"});
  expect_refusals({{lend(one), "node elsewhere cannot reach the scheduler at http://127.0.0.1"}});
}

}  // namespace
}  // namespace emosweep
