#include <cstdlib>

#include <gmock/gmock.h>

#include "cli/slurm/client.h"
#include "cli/slurm/demand.h"
#include "worker/agent/slots.h"

namespace emosweep::cli {
namespace {

using testing::HasSubstr;
using Words = std::vector<std::string>;

TEST(SlurmTime, IsReadAsSlurmReadsIt) {
  for (const auto& [time, minutes] : {std::pair{"90", 90},
                                      {"1:30", 2},
                                      {"4:00:00", 240},
                                      {"2-12", 3600},
                                      {"1-0:05", 1445},
                                      {"1-01:01:01", 1502},
                                      {"30s", 1},
                                      {"4h", 240}}) {
    EXPECT_EQ(parse_minutes(time), minutes) << time;
  }
  for (const char* time : {"", "0", "-5", "#", "1.5h", "1:2:3:4", "366d", "99999999999999999999"}) {
    EXPECT_THROW(parse_minutes(time), InputError) << time;
  }
}

TEST(SbatchArguments, CannotUndoWhatAnAllocationIs) {
  const auto ask_with = [](const Words& words) { SlurmClient({"a", "", 1, 1, words}); };
  EXPECT_NO_THROW(
      ask_with({"-p", "gpu", "--gres=gpu:1", "-N", "1", "--time-min=5", "-A", "lab", "--exclusive",
                "--nodelist=a", "-w", "a", "--wait-all-nodes=1", "-N1"}));
  for (const auto& [words, message] :
       std::vector<std::pair<Words, std::string>>{{{"-t5"}, "give --time before"},
                                                  {{"--job=x"}, "give --name before"},
                                                  {{"-N", "2"}, "one worker on one node"},
                                                  {{"--array=1-9"}, "one worker on one node"},
                                                  {{"-M", "other"}, "SLURM_CLUSTERS"},
                                                  {{"--mem=1G", "job.sh"}, "'job.sh' is not"}}) {
    EXPECT_THAT([&] { ask_with(words); }, testing::ThrowsMessage<InputError>(HasSubstr(message)));
  }
}

TEST(SlurmDemand, CountsTheAllocationsThatWouldStartEveryJob) {
  const Capacity cards{.device = Device::gpu, .slots = 8, .units = 4, .memory_mib = 100};
  const Capacity cores{.device = Device::cpu, .slots = 9, .units = 9, .memory_mib = 100};
  const auto needed = [](const std::vector<Capacity>& shapes, int ranks, int mib, int jobs) {
    return measure_demand({{.ranks = ranks, .memory_mib = mib, .jobs = jobs}}, shapes).allocations;
  };
  EXPECT_EQ(needed({cards}, 1, 10, 17), 3) << "eight at once";
  EXPECT_EQ(needed({cards}, 1, 60, 17), 5) << "one on a card";
  EXPECT_EQ(needed({cards}, 3, 10, 17), 17) << "whole cards";
  EXPECT_EQ(needed({cores}, 2, 20, 17), 9) << "all ranks share the memory";
  EXPECT_EQ(needed({cores, cards}, 1, 60, 17), 5) << "by the better shape";
  EXPECT_EQ(needed({}, 1, 60, 17), 17);
  EXPECT_EQ(measure_demand(std::vector<Backlog>(9, {.jobs = 1}), {cores}).allocations, 1);

  const Demand none = measure_demand(
      {{.ranks = 5, .jobs = 1}, {.memory_mib = 101, .jobs = 1}, {.device = Device::cpu, .jobs = 1}},
      {cards});
  EXPECT_EQ(none.allocations, 0);
  EXPECT_EQ(none.unfit.size(), 3);
}

class SlurmGrants : public testing::Test {
 protected:
  void TearDown() override {
    for (const char* variable : variables_) {
      unsetenv(variable);
    }
  }
  void set(const char* variable, const char* value) {
    setenv(variables_.emplace_back(variable), value, /*replace=*/1);
  }

 private:
  std::vector<const char*> variables_;
};

TEST_F(SlurmGrants, AreAllThatAWorkerLends) {
  set("SLURM_CPUS_ON_NODE", "1");
  EXPECT_EQ(usable_cores(), 1);
  set("SLURM_CPUS_ON_NODE", "3");
  set("SLURM_MEM_PER_CPU", "100");
  EXPECT_EQ(usable_memory_mib(), 300);

  const Hardware node{.gpus = 4};
  EXPECT_EQ(divide_machine(node, 3, 300, {}, {}).device, Device::cpu);
  EXPECT_EQ(explain_unused_gpu(node).value().cause, "Slurm gave this job none");
  EXPECT_EQ(divide_machine(node, 3, 300, Device::gpu, {}).device, Device::gpu);
  set("SLURM_JOB_GPUS", "0,1,2,3");
  EXPECT_EQ(divide_machine(node, 3, 300, {}, {}).device, Device::gpu);
  EXPECT_FALSE(explain_unused_gpu(node));
}

}  // namespace
}  // namespace emosweep::cli
