#include <list>

#include "cli/server/postgres.h"
#include "tests/system/team.h"

namespace emosweep {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class SharedCluster : public Team {
 protected:
  // Returns its train job.
  int submit_long(const std::string& rest = "") const {
    const Json sweep =
        ask({"submit", sweep_file(rest), "--set", "epochs=150", "--set", "patience=0"});
    return sweep["id"].get<int>() + 2;
  }

  void wait_for(int id, const char* state, int attempts) const {
    wait_until(fmt::format("job {} is {} in attempt {}", id, state, attempts), [&] {
      const Json now = job(id);
      return now["state"] == state && now["attempts"] == attempts &&
             (now["state"] != "running" || !now["metrics"].empty());
    });
  }

  static int count_files(const fs::path& folder) {
    return std::ranges::distance(fs::directory_iterator(folder));
  }
};

TEST_F(SharedCluster, AJobThatIsPausedPreemptedAndDrainedEndsWithTheSameBitsAndOneCurve) {
  start({"--slots", "2"});
  const int id = submit_long("resources: {ranks: 2}");
  wait_for(id, "running", 1);
  EXPECT_EQ(ask({"pause", "1"})["state"], "paused");
  wait_for(id, "queued", 1);
  EXPECT_EQ(job(id)["reason"], "the sweep is paused: admin paused it");
  ask({"resume", "1"});
  wait_for(id, "running", 2);

  ask({"submit", sweep_file("priority: 1"), "--wait"});
  wait_for(id, "running", 3);
  ask({"drain", "1"});
  wait_until("it is drained", [&] { return ask({"workers"})[0]["state"] == "drained"; });
  const Service other(worker("other"));
  wait_for(id, "succeeded", 4);

  const int unbroken = submit_long("resources: {ranks: 2}");
  wait_for(unbroken, "succeeded", 1);
  EXPECT_EQ(job(id)["outputs"], job(unbroken)["outputs"]);
  const auto curves = [&](int of) { return api().get(fmt::format("/jobs/{}/curves", of)); };
  EXPECT_EQ(curves(id), curves(unbroken));
  const std::string log = emosweep({"logs", std::to_string(id)}).out;
  EXPECT_EQ(log.find("epoch 1/150"), log.rfind("epoch 1/150")) << "it never started over";
}

TEST_F(SharedCluster, CleanUpLeavesEachVariantsBestWeightsAndNoCheckpoint) {
  start({"--slots", "0", "--lease", "1"});
  const Service lender(worker("worker", {"--checkpoint", "0.1", "--cache", "0.00003"}));
  ask({"submit", sweep_file("seeds: 3\nmax_parallel: 1"), "--set", "epochs=40", "--set",
       "patience=0", "--wait"});
  // The features, three jobs' predictions and one's weights. An upload that no report has named is
  // pinned for a day: the dataset's, and that of a checkpoint which its job's end overtook.
  wait_until("the rest is gone", [&] {
    const int pinned =
        std::stoi(sql("SELECT count(DISTINCT digest) FROM uploads WHERE pinned_until > now()"));
    return count_files(home / "data/files") == pinned + 5;
  });
  const int best = ask({"report", "1"})["rows"][0]["best_job"];
  ask({"export", "1", home / "best"});
  expect_refusals({{{"export", best == 3 ? "4" : "3", home / "other"}, "keep_weights: all"}});
  EXPECT_EQ(count_files(home / "worker/attempts"), 0);
  EXPECT_LE(count_files(home / "worker/files"), 1) << "the features are larger than its cache";
}

class Network : public SharedCluster {
 protected:
  // Makes a network namespace, from within the launcher's if there is one, and returns the
  // launcher of commands in it.
  Words make_namespace(const std::string& options) {
    Words words = launcher;
    words.insert(
        words.end(),
        {"/bin/sh", "-c",
         fmt::format("exec unshare {} sh -c 'ip link set lo up; echo {{}}; exec sleep 300'",
                     options)});
    Service& holder =
        holders.emplace_back(Command{words.front(), {words.begin() + 1, words.end()}});
    holder.announced();
    return {"/usr/bin/nsenter",       "--user",   "--net",
            "--preserve-credentials", "--target", std::to_string(holder.id())};
  }

  static void shell(Words words, const std::string& script) {
    words.insert(words.end(), {"sh", "-ec", script});
    const Ran ran = run({words.front(), {words.begin() + 1, words.end()}});
    ASSERT_EQ(ran.code, 0) << ran.err;
  }

  std::list<Service> holders;
};

// The scheduler's machine routes between the workers', which are 10.0.1.2 and 10.0.2.2.
TEST_F(Network, TwoWorkersTrainOneJobAndAPartitionBetweenThemHeals) {
  SKIP_WITHOUT_NAMESPACES();
  const cli::EmbeddedPostgres postgres(home.path());
  environment["no_proxy"] = "10.0.1.1,10.0.2.1";
  const Words hub = launcher = make_namespace("--map-root-user --net");
  const auto route = [&](int on) {
    shell(hub, fmt::format("echo {} >/proc/sys/net/ipv4/ip_forward", on));
  };
  Service service(scheduler(postgres.address(), {"--listen", "0.0.0.0", "--lease", "3"}));
  use(service);
  route(1);
  std::list<Service> workers;
  for (const int net : {1, 2}) {
    const Words machine = make_namespace("--net");
    shell(hub, fmt::format("ip link add v{0} type veth peer name eth0 netns {1};"
                           "ip address add 10.0.{0}.1/24 dev v{0}; ip link set v{0} up",
                           net, machine.back()));
    shell(machine, fmt::format("ip address add 10.0.{0}.2/24 dev eth0; ip link set eth0 up;"
                               "ip route add default via 10.0.{0}.1",
                               net));
    Command lend = worker(fmt::format("worker{}", net),
                          {"--slots", "1", "--advertise", fmt::format("10.0.{}.2", net),
                           "--checkpoint", "0.3", "--hang", "3"},
                          fmt::format("http://10.0.{}.1:8470", net));
    lend.arguments.at(machine.size() - 2) = machine.back();
    workers.emplace_back(lend);
  }

  const int id = submit_long("resources: {ranks: 2}");
  wait_for_checkpoint(id);
  EXPECT_EQ(workers.front().trainers().size(), 1);
  EXPECT_EQ(workers.back().trainers().size(), 1);
  route(0);
  wait_until("the attempt is given up", [&] { return job(id)["attempts"] == 2; });
  EXPECT_THAT(job(id)["history"][0]["reason"].get<std::string>(), HasSubstr("no sign of life"));
  route(1);
  EXPECT_EQ(ask({"watch", "1"})["state"], "succeeded");

  const int unbroken = submit_long("resources: {ranks: 2}");
  wait_for(unbroken, "succeeded", 1);
  EXPECT_EQ(job(id)["outputs"], job(unbroken)["outputs"]);
}

}  // namespace
}  // namespace emosweep
