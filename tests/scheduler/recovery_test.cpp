#include "tests/scheduler/story.h"

namespace emosweep {
namespace {

using Recovery = Story;

TEST_F(Recovery, ACrashIsRetriedThreeTimesWithGrowingPauses) {
  join(1, cpus(1));
  submit(pinned(1), 1);
  for (int attempt = 2; const auto pause : {4s, 7s, 14s}) {
    EXPECT_THAT(fail(1, 10, Cause::crash), ElementsAre("requeue 10"));
    EXPECT_EQ(why_waiting(10), "it will be tried again shortly: because");
    EXPECT_THAT(live(pause - 1s), IsEmpty());
    EXPECT_THAT(live(1s), ElementsAre(fmt::format("start 10.{} on 1[0]", attempt++)));
  }
  EXPECT_THAT(fail(1, 10, Cause::crash), ElementsAre("failed [10]"));
}

TEST_F(Recovery, OnlyCrashesSinceTheLastCheckpointCostARetry) {
  join(1, cpus(1));
  submit(pinned(1), 1);
  for (int round = 0; round < 6; ++round) {
    for (const Cause cause : {Cause::yielded, Cause::machine, Cause::link, Cause::crash}) {
      EXPECT_THAT(fail(1, 10, cause, cause == Cause::yielded), testing::Contains("requeue 10"));
      live(30s);
    }
    EXPECT_THAT(wait(12s), ElementsAre("requeue 10"));
    live(2s);
  }
}

TEST_F(Recovery, ABadConfigFailsOnce) {
  join(1, cpus(1));
  submit(pinned(1), 1);
  EXPECT_THAT(fail(1, 10, Cause::job), ElementsAre("failed [10]"));
}

TEST_F(Recovery, RunningOutOfMemoryHalvesTheMicroBatchesUntilThatIsNoUse) {
  join(1, cpus(1));
  submit(pinned(1), 1);
  for (int squeeze = 1; squeeze <= 5; ++squeeze) {
    fail(1, 10, Cause::memory);
    EXPECT_EQ(orders[1].placements.at(0).squeeze, squeeze);
  }
  EXPECT_THAT(fail(1, 10, Cause::memory), ElementsAre("failed [10]"));
}

TEST_F(Recovery, AWorkerThatFailsEverythingIsOutOfServiceForEverLonger) {
  join(1, cpus(1));
  submit(pinned(1), 5);
  for (const int job : {10, 11, 12}) {
    fail(1, job, job < 12 ? Cause::machine : Cause::crash);
  }
  EXPECT_THAT(why_waiting(13), testing::EndsWith("worker 1 is out of service: 3 jobs in a row "
                                                 "failed on it, the last because job 12 crashed"));
  EXPECT_THAT(live(19s), IsEmpty());
  EXPECT_THAT(live(1s), ElementsAre("start 10.2 on 1[0]"));
  fail(1, 10, Cause::machine);
  EXPECT_THAT(live(39s), IsEmpty());
  live(1s);
  EXPECT_THAT(end(1, 10, JobState::succeeded, 3),
              ElementsAre("succeeded [10]", "start 11.2 on 1[0]"));
  EXPECT_THAT(fail(1, 11, Cause::machine), ElementsAre("requeue 11", "start 12.2 on 1[0]"));
}

TEST_F(Recovery, ARetryPrefersAWorkerOnWhichNothingHasFailed) {
  join(1, cpus(4));
  join(2, cpus(1));
  EXPECT_THAT(submit(pinned(1), 1), ElementsAre("start 10.1 on 1[0]"));
  fail(1, 10, Cause::crash);
  EXPECT_THAT(live(4s), ElementsAre("start 10.2 on 2[0]"));
}

TEST_F(Recovery, ASweepWhoseJobsAllFailAlikeIsPausedButNotOneThatHasSucceeded) {
  join(1, cpus(1));
  submit(pinned(1), 7);
  submit(pinned(2), 8);
  for (int job = 10; job < 14; ++job) {
    fail(1, job, Cause::job);
  }
  EXPECT_THAT(fail(1, 14, Cause::job), ElementsAre("pause 1", "failed [14]", "start 20.1 on 1[0]"));
  EXPECT_THAT(why_waiting(15), HasSubstr("paused: 5 jobs failed alike"));
  end(1, 20);
  for (int job = 21; job < 27; ++job) {
    EXPECT_THAT(fail(1, job, Cause::job), testing::SizeIs(2));
  }
}

TEST_F(Recovery, AWorkerThatIsLeavingGetsNothingNew) {
  join(1, cpus(1));
  submit(pinned(1), 1);
  happen(HeartbeatHeard{{1}, {1, orders[1].version, {}, Presence::leaving}});
  EXPECT_THAT(fail(1, 10, Cause::yielded), ElementsAre("requeue 10"));
  EXPECT_THAT(beat(1), IsEmpty()) << "a late heartbeat does not bring it back";
}

}  // namespace
}  // namespace emosweep
