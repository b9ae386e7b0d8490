#include "tests/scheduler/story.h"

namespace emosweep {
namespace {

class Sharing : public Story {
 protected:
  static Sweep of_user(int user, Sweep sweep) {
    sweep.owner = {user};
    return sweep;
  }

  static Capacity spanning(int slots) { return {Device::cpu, slots, slots, false, 0, true}; }
};

TEST_F(Sharing, AHigherPriorityPreemptsAsLittleAsItMust) {
  join(1, cpus(3));
  submit(pinned(1, 1, /*priority=*/1), 1);
  submit(pinned(2), 4);
  EXPECT_THAT(submit(pinned(3, 1, /*priority=*/2), 1), IsEmpty());
  EXPECT_THAT(yielding(1), ElementsAre(21));
  live(3s);
  submit(pinned(4), 1);
  EXPECT_THAT(yielding(1), ElementsAre(21));
  EXPECT_THAT(fail(1, 21, Cause::yielded), ElementsAre("requeue 21", "start 30.1 on 1[2]"));
  EXPECT_THAT(end(1, 30), ElementsAre("succeeded [30]", "start 21.2 on 1[2]"));
}

TEST_F(Sharing, NothingYieldsToAJobThatWouldStillNotFit) {
  join(1, cpus(2));
  submit(pinned(1, 1, /*priority=*/1), 1);
  submit(pinned(2), 1);
  submit(pinned(3, /*ranks=*/2, /*priority=*/1), 1);
  EXPECT_THAT(yielding(1), IsEmpty());
}

TEST_F(Sharing, SmallJobsFillAGapAndGiveWayWhenTheLargeOneCanStart) {
  join(1, cpus(2));
  submit(pinned(1), 1);
  submit(pinned(2, /*ranks=*/2), 1);
  EXPECT_THAT(submit(pinned(3), 5), ElementsAre("start 30.1 on 1[1]"));
  EXPECT_THAT(end(1, 30), ElementsAre("succeeded [30]", "start 31.1 on 1[1]"));
  EXPECT_THAT(end(1, 10), ElementsAre("succeeded [10]"));
  EXPECT_THAT(yielding(1), ElementsAre(31));
  EXPECT_EQ(why_waiting(32), "the free slots are kept for a job that goes first");
  EXPECT_THAT(fail(1, 31, Cause::yielded), ElementsAre("requeue 31", "start 20.1 on 1[0, 1]"));
}

TEST_F(Sharing, AFreeSlotGoesToTheUserWhoRunsLeastHoweverManySweepsTheOtherHas) {
  join(1, cpus(4));
  submit(of_user(1, pinned(1)), 6);
  submit(of_user(1, pinned(2)), 6);
  submit(of_user(2, pinned(3)), 6);
  EXPECT_THAT(end(1, 10), ElementsAre("succeeded [10]", "start 30.1 on 1[0]"));
  EXPECT_THAT(end(1, 11), ElementsAre("succeeded [11]", "start 31.1 on 1[1]"));
  EXPECT_THAT(end(1, 12), ElementsAre("succeeded [12]", "start 14.1 on 1[2]"));
}

TEST_F(Sharing, UsersTakeTurnsOnASingleSlot) {
  join(1, cpus(1));
  submit(of_user(1, pinned(1)), 3);
  submit(of_user(2, pinned(2)), 3);
  EXPECT_THAT(end(1, 10), ElementsAre("succeeded [10]", "start 20.1 on 1[0]"));
  EXPECT_THAT(end(1, 20), ElementsAre("succeeded [20]", "start 11.1 on 1[0]"));
}

TEST_F(Sharing, ASweepKeepsToItsMaxParallel) {
  join(1, cpus(4));
  Sweep sweep = pinned(1);
  sweep.max_parallel = 2;
  EXPECT_THAT(submit(sweep, 4), testing::SizeIs(2));
  EXPECT_EQ(why_waiting(12), "the sweep's max_parallel is 2");
  EXPECT_THAT(end(1, 10), ElementsAre("succeeded [10]", "start 12.1 on 1[0]"));
}

TEST_F(Sharing, AJobGoesWhereItsFilesAre) {
  join(1, cpus(2));
  files = "meld";
  submit(pinned(1), 1);
  join(2, cpus(8));
  EXPECT_THAT(submit(pinned(2), 1), ElementsAre("start 20.1 on 1[1]"));
  end(1, 10);
  files = "iemocap";
  EXPECT_THAT(submit(pinned(3), 1), ElementsAre("start 30.1 on 2[0]"));
}

TEST_F(Sharing, AJobSpansOnlyWorkersThatOfferToAndOnlyIfItMust) {
  join(1, spanning(1));
  join(2, cpus(2));
  EXPECT_THAT(submit(pinned(1, /*ranks=*/3), 1), IsEmpty());
  EXPECT_THAT(join(3, spanning(2)), ElementsAre("start 10.1 on 3[0, 1] 1[0]"));
  EXPECT_EQ(orders[1].placements.at(0).first_rank, 2);

  EXPECT_THAT(fail(1, 10, Cause::job), ElementsAre("failed [10]"));
  EXPECT_THAT(orders[3].placements, IsEmpty());
  EXPECT_THAT(submit(pinned(2, /*ranks=*/3), 1), IsEmpty()) << "worker 3 has yet to end its ranks";
  EXPECT_THAT(beat(3), ElementsAre("start 20.1 on 3[0, 1] 1[0]"));
}

TEST_F(Sharing, APausedSweepYieldsAndStrandsNoOtherSweepsFeatures) {
  join(1, cpus(2));
  submit(pinned(1), 2, "r");
  submit(pinned(2), 2, "r");
  EXPECT_THAT(happen(SweepPaused{{1}, "ann paused it"}), ElementsAre("pause 1"));
  EXPECT_THAT(yielding(1), ElementsAre(10));
  EXPECT_THAT(fail(1, 10, Cause::yielded), ElementsAre("requeue 10", "start 20.1 on 1[0, 1]"));
  EXPECT_EQ(why_waiting(11), "the sweep is paused: ann paused it");
  end(1, 20);
  EXPECT_THAT(happen(SweepPaused{{1}}),
              ElementsAre("resume 1", "10 reuses 20", "start 11.1 on 1[1]"));
}

TEST_F(Sharing, ADrainedWorkersJobsMoveAndItGetsNoMore) {
  join(1, cpus(1));
  submit(pinned(1), 1);
  happen(WorkerDrained{{1}});
  EXPECT_EQ(cluster.state_of({1}), "draining");
  EXPECT_THAT(yielding(1), ElementsAre(10));
  EXPECT_THAT(fail(1, 10, Cause::yielded), ElementsAre("requeue 10"));
  EXPECT_EQ(cluster.state_of({1}), "drained");
  EXPECT_EQ(why_waiting(10), "no cpu worker is connected but drained ones");
  EXPECT_THAT(happen(WorkerDrained{{1}, false}),
              ElementsAre("drain 1 false", "start 10.2 on 1[0]"));
}

TEST_F(Sharing, AJobThatOnlyUploadsLeavesItsSlotToTheNext) {
  join(1, cpus(1));
  submit(pinned(1), 3);
  const HeartbeatHeard uploading{{1}, {1, orders[1].version, {}, Presence::serving, {{{10}, 1}}}};
  EXPECT_THAT(happen(uploading), ElementsAre("vacate 10", "start 11.1 on 1[0]"));
  EXPECT_THAT(happen(uploading), IsEmpty());
  EXPECT_THAT(end(1, 10), ElementsAre("succeeded [10]"));
}

TEST_F(Sharing, ASweepAtItsLimitKeepsTheSlotForItsOwnNextJob) {
  join(1, cpus(1));
  Sweep capped = pinned(1);
  capped.max_parallel = 1;
  submit(capped, 2);
  submit(pinned(2), 2);
  const HeartbeatHeard uploading{{1}, {1, orders[1].version, {}, Presence::serving, {{{10}, 1}}}};
  EXPECT_THAT(happen(uploading), IsEmpty());
  EXPECT_THAT(end(1, 10), ElementsAre("succeeded [10]", "start 11.1 on 1[0]"));
}

TEST_F(Sharing, DemandIsWhatMoreWorkersCouldStart) {
  join(1, cpus(1, 8));
  Sweep capped = pinned(1);
  capped.max_parallel = 3;
  memory.mib = 5;
  submit(capped, 9);
  submit(pinned(2), 4, "r");
  EXPECT_EQ(cluster.demand_of({1}), (Demand{{5, 2}}));
  EXPECT_EQ(cluster.demand_of({2}), (Demand{{5, 1}})) << "the rest wait for their features";
  happen(SweepPaused{{1}, "so"});
  EXPECT_THAT(cluster.demand_of({1}), IsEmpty());
}

}  // namespace
}  // namespace emosweep
