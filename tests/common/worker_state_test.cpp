#include "common/job/worker_state.h"

#include <gtest/gtest.h>

namespace emosweep {
namespace {

TEST(WorkerState, IsReadBackFromItsText) {
  const WorkerState sick = WorkerState::parse("out of service: rank 1: no disk");
  EXPECT_EQ(sick.availability, Availability::out_of_service);
  EXPECT_EQ(sick.outage, "rank 1: no disk");
  EXPECT_EQ(sick.text(), "out of service: rank 1: no disk");
  for (const char* text : {"ready", "draining", "drained", "away"}) {
    EXPECT_EQ(WorkerState::parse(text).text(), text);
  }
  EXPECT_THROW(WorkerState::parse("asleep"), InputError);
}

}  // namespace
}  // namespace emosweep
