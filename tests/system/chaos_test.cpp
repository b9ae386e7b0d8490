// A sweep on real processes that are killed, frozen and starved of disk must end as a quiet one
// does.

#include <thread>

#include "cli/server/postgres.h"
#include "common/base/random.h"
#include "tests/support/outside.h"
#include "tests/system/stack.h"

namespace emosweep {
namespace {

using namespace std::chrono_literals;

class Chaos : public System {
 protected:
  void start_scheduler() {
    // It does not wait for a PostgreSQL that is still starting.
    wait_until("the scheduler is up", [&] {
      try {
        service.emplace(scheduler(postgres->address(), {"--port", port, "--lease", "1.5"})).url();
        return true;
      } catch (const std::future_error&) {
        return false;
      }
    });
    port = port_of(service->url());
  }

  // Worker 0 has a small disk of its own.
  void start_worker(int index) {
    const Command lend = worker(fmt::format("worker{}", index),
                                {"--slots", "2", "--checkpoint", "0.2"}, service->url());
    workers.at(index).emplace(index == 0 ? on_a_small_disk(lend, home / "worker0") : lend);
  }

  void kill_a_trainer() {
    for (const char* waiting_or_working : {"emosweep-train", "emosweep-rank"}) {
      if (const std::vector<pid_t> trainers = processes(waiting_or_working); !trainers.empty()) {
        kill(trainers[random.below(trainers.size())], SIGKILL);
      }
    }
  }

  void replace_a_worker() {
    const int index = random.below(2);
    workers.at(index)->stop(random.below(3) == 0 ? SIGTERM : SIGKILL);
    start_worker(index);
  }

  void freeze_a_worker() {
    const pid_t frozen = workers.at(random.below(2))->id();
    kill(frozen, SIGSTOP);
    std::this_thread::sleep_for(2500ms);
    kill(frozen, SIGCONT);
  }

  void kill_the_scheduler() {
    service->stop(SIGKILL);
    start_scheduler();
  }

  void kill_postgres() const {
    for (const pid_t server : children_of(getpid(), "postgres")) {
      kill(server, SIGKILL);
    }
  }

  void fill_a_disk() const {
    const FullDisk full(workers[0]->id(), home / "worker0");
    std::this_thread::sleep_for(1500ms);
  }

  Json submit(int jobs) const {
    return ask({"submit", sweep_file(fmt::format("seeds: {}\nkeep_weights: all", jobs)), "--set",
                "epochs=50", "--set", "patience=0"});
  }

  Json train_jobs(const Json& sweep) const {
    ask({"watch", dump_json(sweep["id"])});
    Json jobs = ask({"jobs", dump_json(sweep["id"])});
    jobs.erase(0);
    return jobs;
  }

  Random random{1};
  std::string port = "0";
  std::optional<cli::EmbeddedPostgres> postgres{std::in_place, home.path()};
  std::optional<Service> service;
  std::array<std::optional<Service>, 2> workers;
};

TEST_F(Chaos, EveryJobEndsWithTheOneResultOfAQuietRunAndNoProcessIsLeft) {
  SKIP_WITHOUT_NAMESPACES();
  const int jobs = scale_from("EMOSWEEP_JOBS", 30);
  const int faults = scale_from("EMOSWEEP_FAULTS", 12);
  start_scheduler();
  use(*service);
  start_worker(0);
  start_worker(1);
  const Json quiet = train_jobs(submit(jobs));

  const Json sweep = submit(jobs);
  std::vector<std::function<void()>> kinds{
      [&] { kill_a_trainer(); },     [&] { replace_a_worker(); }, [&] { freeze_a_worker(); },
      [&] { kill_the_scheduler(); }, [&] { kill_postgres(); },    [&] { fill_a_disk(); }};
  for (int fault = 0; fault < faults; ++fault) {
    if (fault % kinds.size() == 0) {
      random.shuffle(kinds);
    }
    std::this_thread::sleep_for(100ms * random.below(6));
    kinds[fault % kinds.size()]();
  }
  wait_until("the API answers", [&] { return emosweep({"sweeps"}).code == 0; });
  RecordProperty("done_after_the_faults",
                 ask({"sweeps"})[0]["counts"]["train"]["succeeded"].get<int>());

  const Json stormy = train_jobs(sweep);
  ASSERT_EQ(stormy.size(), jobs);
  int attempts = 0;
  const HttpClient client(service->url() + "/api/v1", environment["EMOSWEEP_TOKEN"]);
  for (int index = 0; index < jobs; ++index) {
    const auto both = [&](const char* part) {
      return std::pair(client.get(fmt::format("/jobs/{}{}", dump_json(stormy[index]["id"]), part)),
                       client.get(fmt::format("/jobs/{}{}", dump_json(quiet[index]["id"]), part)));
    };
    const auto [job, twin] = both("");
    EXPECT_EQ(job["state"], "succeeded");
    EXPECT_EQ(job["outputs"], twin["outputs"]) << "the digests of its weights and predictions";
    EXPECT_EQ(both("/curves").first, both("/curves").second);
    attempts += job["attempts"].get<int>();
  }
  RecordProperty("attempts", attempts);
  EXPECT_GT(attempts, jobs) << "no fault struck";

  wait_until("no rank is left", [&] { return processes("emosweep-rank").empty(); });
  workers[0].reset();
  workers[1].reset();
  service.reset();
  postgres.reset();
  EXPECT_THAT(processes(""), testing::IsEmpty());
  EXPECT_THAT(children_of(getpid()), testing::IsEmpty());
}

}  // namespace
}  // namespace emosweep
