#include "cli/server/postgres.h"
#include "tests/system/stack.h"

namespace emosweep {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

using Lending = System;

TEST_F(Lending, AJobTakesATrainerThatWasWaitingAndNoneOutlivesItsWorker) {
  start({"--slots", "0"});
  Service lender(worker("worker", {"--slots", "1"}));
  wait_until("it has joined", [&] { return !ask({"workers"}).empty(); });
  const auto waiting_trainer = [&] {
    std::vector<pid_t> waiting;
    wait_until("one trainer waits", [&] {
      waiting = lender.waiting_trainers();
      return waiting.size() == 1 && is_alive(waiting.front());
    });
    return waiting.front();
  };
  const pid_t dead = waiting_trainer();
  kill(dead, SIGKILL);
  wait_until("it has died", [&] { return !is_alive(dead); });
  ask({"submit", sweep_file(), "--wait"});
  EXPECT_EQ(job(2)["attempts"], 1) << "one that died while it waited costs no job a try";

  const pid_t next = waiting_trainer();
  ask({"submit", sweep_file(), "--set", "epochs=100000", "--set", "patience=0"});
  wait_until("a job runs", [&] { return !lender.trainers().empty(); });
  EXPECT_THAT(lender.trainers(), testing::ElementsAre(next));

  const pid_t last = waiting_trainer();
  lender.stop(SIGKILL);
  wait_until("both are gone", [&] { return !is_alive(next) && !is_alive(last); });
}

TEST_F(Lending, AnUploadHoldsNoSlotButOnlyAsManyWaitAsThereAreSlots) {
  SKIP_WITHOUT_NAMESPACES();
  const cli::EmbeddedPostgres postgres(home.path());
  Service small(on_a_small_disk(scheduler(postgres.address()), home / "data"));
  use(small);
  const Service lender(worker("worker", {"--slots", "1"}, small.url()));
  ask({"submit", sweep_file(), "--wait"});
  std::string sweep;
  Json jobs;
  {
    const FullDisk full(small.id(), home / "data");
    sweep = dump_json(ask({"submit", sweep_file("seeds: [7, 8, 9]")})["id"]);
    jobs = ask({"jobs", sweep});
    wait_until("the second result waits too", [&] {
      return emosweep({"logs", dump_json(jobs[2]["id"])}).out.contains("No space");
    });
    jobs = ask({"jobs", sweep});
    EXPECT_EQ(jobs[1]["state"], "running");
    EXPECT_EQ(jobs[3]["state"], "queued");
    EXPECT_EQ(ask({"workers"})[0]["busy_slots"], 1);
  }
  EXPECT_EQ(ask({"watch", sweep})["state"], "succeeded");
  EXPECT_EQ(job(jobs[1]["id"])["attempts"], 1);
}

TEST_F(Lending, AWorkerThatCannotUseItsMachinesGpuSaysSo) {
  SKIP_WITHOUT_NAMESPACES();
  start({"--slots", "0"});
  const auto log_with = [&](const std::string& visible_cards) {
    Command line = worker("worker", {"--idle", "0.1"});
    line.environment["CUDA_VISIBLE_DEVICES"] = visible_cards;
    const std::string with_a_card = R"(
      mkdir -p "$0" && touch "$0/nvidia0" "$0/null" "$0/urandom"
      ln -sfn /proc/self/fd "$0/fd"
      for file in null urandom; do mount --bind /dev/$file "$0/$file"; done
      mount --rbind "$0" /dev && exec "$@")";
    const Ran ran = run(through(
        {"/usr/bin/unshare", "--map-root-user", "--mount", "sh", "-ec", with_a_card, home / "dev"},
        line));
    EXPECT_EQ(ran.code, 0) << ran.err;
    return ran.err;
  };
  const bool has_cuda =
      run({sibling_program("emosweep-trainer"), {"--probe"}}).out.contains("cuda");
  EXPECT_THAT(log_with("0"),
              HasSubstr(std::string("THE GPU IS NOT USED, and jobs will train on the CPU: ") +
                        (has_cuda ? "CUDA" : "this is a CPU build")));
  EXPECT_THAT(log_with(""), Not(HasSubstr("GPU")));
}

TEST_F(Lending, AWorkerWhoseGpuKernelsFailTheirCheckHasItsJobsUseStockOnes) {
  start({"--slots", "0"});
  ask({"submit", sweep_file()});
  Command line = worker("worker", {"--slots", "1"});
  fs::copy(line.program, home / "emosweep");
  line.program = home / "emosweep";
  const Ran probed = run({sibling_program("emosweep-trainer"), {"--probe"}});
  Json hardware = parse_json(probed.out);
  hardware.update({{"gpus", 1}, {"gpu_mib", 16'000}});
  write_file(home / "emosweep-trainer", fmt::format(R"(#!/bin/sh
case $1 in
  --probe) echo '{}' ;;
  --check-gpus) echo "the losses differ" >&2; exit 1 ;;
  *) read -r job; echo "$* $job" >&2 ;;
esac)",
                                                    dump_json(hardware)));
  fs::permissions(home / "emosweep-trainer", fs::perms::owner_all);
  const Service lender(line);
  std::string log;
  wait_until("a trainer has had its job", [&] {
    log = emosweep({"logs", "2"}).out;
    return log.contains("stock_ops");
  });
  EXPECT_THAT(log, HasSubstr(R"("stock_ops":true)"));
  EXPECT_EQ(ask({"workers"})[0]["memory_mib"], 16'000 - 640) << "less a waiting trainer's context";
}

}  // namespace
}  // namespace emosweep
