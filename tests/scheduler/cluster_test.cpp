#include "tests/scheduler/story.h"

namespace emosweep {
namespace {

TEST_F(Story, TrainJobsWaitForTheirFeaturesWhichGetEveryIdleCore) {
  join(1, cpus(2));
  EXPECT_THAT(submit(pinned(1), 4, "r"), ElementsAre("start 10.1 on 1[0, 1]"));
  EXPECT_EQ(why_waiting(11), "waiting for the features of job 10");
  EXPECT_THAT(end(1, 10),
              ElementsAre("succeeded [10]", "start 11.1 on 1[0]", "start 12.1 on 1[1]"));
  EXPECT_EQ(why_waiting(13), "waiting for 1 free slot");
  EXPECT_EQ(orders[1].placements.size(), 2);
}

TEST_F(Story, SweepsShareFeaturesThatAreMadeOrBeingMade) {
  join(1, cpus(4));
  submit(pinned(1), 1, "r");
  EXPECT_THAT(submit(pinned(2), 2, "r"), IsEmpty());
  EXPECT_THAT(end(1, 10), ElementsAre("succeeded [10]", "20 reuses 10", "start 21.1 on 1[0]"));
  EXPECT_THAT(submit(pinned(3), 1, "r"), ElementsAre("30 reuses 10"));
  EXPECT_THAT(submit({{4}, 0, 1, Device::cpu, Precision::bf16}, 1, "r"),
              ElementsAre("start 40.1 on 1[1, 2, 3]"));
}

TEST_F(Story, AFailedEncodeJobFailsOnlyItsOwnSweep) {
  join(1, cpus(2));
  submit(pinned(1), 3, "r");
  submit(pinned(2), 2, "r");
  EXPECT_THAT(end(1, 10, JobState::failed),
              ElementsAre("failed [10]", "failed [11, 12]", "start 20.1 on 1[0, 1]"));
}

TEST_F(Story, ASweepIsPinnedToAGpuIfThereIsOneAndToWhatAllItsWorkersDoWell) {
  join(1, {Device::cpu, 8, 8, true});
  join(2, {Device::gpu, 1, 1, true});
  join(3, {Device::gpu, 1, 1, false});
  EXPECT_THAT(submit({{1}}, 3),
              ElementsAre("pin gpu fp32", "start 10.1 on 2[0]", "start 11.1 on 3[0]"));
  EXPECT_THAT(submit({.id = {2}, .device = Device::cpu}, 1),
              ElementsAre("pin cpu bf16", "start 20.1 on 1[0]"));
}

TEST_F(Story, OneRankMayShareACardButSeveralTakeWholeOnes) {
  join(1, {Device::gpu, 6, 3, true});
  EXPECT_THAT(submit({{1}}, 1), ElementsAre("pin gpu bf16", "start 10.1 on 1[0]"));
  EXPECT_THAT(submit({.id = {2}, .ranks = 2}, 2),
              ElementsAre("pin gpu bf16", "start 20.1 on 1[1, 2, 4, 5]"));
  EXPECT_EQ(why_waiting(21), "waiting for 2 free GPUs");
}

TEST_F(Story, AJobThatFitsNowhereSaysSoAndHoldsUpNobody) {
  submit(pinned(1, /*ranks=*/3), 1);
  EXPECT_EQ(why_waiting(10), "no cpu worker is connected");
  submit(pinned(2), 1);
  EXPECT_THAT(join(1, cpus(2)), ElementsAre("start 20.1 on 1[0]"));
  EXPECT_THAT(why_waiting(10), HasSubstr("needs 3 slots, and the largest worker has 2"));
}

TEST_F(Story, JobsShareAMachineOnlyAsFarAsItsMemoryGoes) {
  join(1, cpus(4, 10'240));
  memory.mib = 4096;
  EXPECT_THAT(submit(pinned(1), 3), ElementsAre("start 10.1 on 1[0]", "start 11.1 on 1[1]"));
  EXPECT_EQ(why_waiting(12), "waiting for 4.0 GiB of free memory a rank");
  EXPECT_THAT(end(1, 10), ElementsAre("succeeded [10]", "start 12.1 on 1[0]"));
}

TEST_F(Story, EachCardHasItsOwnMemory) {
  join(1, {Device::gpu, 4, 2, true, 10'240});
  memory.mib = 6144;
  EXPECT_THAT(submit({{1}}, 3),
              ElementsAre("pin gpu bf16", "start 10.1 on 1[0]", "start 11.1 on 1[1]"));
}

TEST_F(Story, AJobThatNoWorkerCanHoldSaysSoAndWaitsForALargerOne) {
  join(1, cpus(2, 10'240));
  memory.mib = 6144;
  EXPECT_THAT(submit(pinned(1, /*ranks=*/2), 1), IsEmpty());
  EXPECT_EQ(why_waiting(10),
            "needs about 6.0 GiB of memory a rank, and the largest worker has 5.0; lower it");
  EXPECT_THAT(submit(pinned(2), 1), ElementsAre("start 20.1 on 1[0]"));
  EXPECT_THAT(join(2, cpus(2, 16'384)), ElementsAre("start 10.1 on 2[0, 1]"));
}

TEST_F(Story, ACancelledJobsSlotIsFreedOnlyOnNewerEvidence) {
  join(1, cpus(1));
  submit(pinned(1), 2);
  submit(pinned(2), 1);
  const std::int64_t old_version = orders[1].version;
  EXPECT_THAT(happen(SweepCancelled{{1}}), ElementsAre("cancel 1", "cancelled [10, 11]"));
  EXPECT_THAT(orders[1].placements, IsEmpty());
  EXPECT_THAT(happen(HeartbeatHeard{{1}, {1, old_version}}), IsEmpty());
  EXPECT_THAT(end(1, 10), IsEmpty());
  EXPECT_THAT(beat(1, /*clearing=*/{0}), IsEmpty());
  EXPECT_THAT(beat(1), ElementsAre("start 20.1 on 1[0]"));
}

TEST_F(Story, ASilentWorkerLosesItsJobsAndItsLateResultIsRefused) {
  join(1, cpus(1));
  submit(pinned(1), 1);
  EXPECT_THAT(wait(10s), IsEmpty());
  join(2, cpus(1));
  EXPECT_THAT(wait(1s), ElementsAre("requeue 10", "start 10.2 on 2[0]"));
  EXPECT_THAT(end(1, 10), IsEmpty());
  beat(1);
  EXPECT_THAT(orders[1].placements, IsEmpty());
  EXPECT_THAT(end(2, 10, JobState::succeeded, 2), ElementsAre("succeeded [10]"));
}

TEST_F(Story, AStallOfTheSchedulerCostsNoWorkerItsLease) {
  join(1, cpus(1));
  submit(pinned(1), 1);
  now += 1h;
  EXPECT_THAT(wait(10s), IsEmpty());
  EXPECT_THAT(wait(2s), ElementsAre("requeue 10"));
}

TEST_F(Story, ARestartedWorkerLosesItsJobsButOneThatOnlyJoinsAgainDoesNot) {
  join(1, cpus(1));
  submit(pinned(1), 1);
  EXPECT_THAT(happen(WorkerJoined{{{1}, 1, cpus(1)}}), IsEmpty());
  EXPECT_THAT(happen(WorkerJoined{{{1}, 2, cpus(1)}}), ElementsAre("requeue 10"));
}

}  // namespace
}  // namespace emosweep
