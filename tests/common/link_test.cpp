#include <gmock/gmock.h>

#include "common/base/random.h"
#include "common/protocol/sockets.h"
#include "worker/agent/outbox.h"
#include "worker/agent/slots.h"

namespace emosweep {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

TEST(Sockets, HearOnlyAdmittedKeysAndKnowWhoSpoke) {
  SchedulerSocket scheduler("127.0.0.1", 0);
  const Welcome welcome{.public_key = scheduler.public_key(), .port = scheduler.port()};
  const KeyPair keys = KeyPair::make();
  scheduler.admit(keys.public_key, {7});
  WorkerSocket stranger(KeyPair::make());
  WorkerSocket worker(keys);
  stranger.connect("127.0.0.1", welcome);
  worker.connect("127.0.0.1", welcome);

  for (int round = 0; round < 100; ++round) {
    stranger.send(Heartbeat{.incarnation = -1});
    worker.send(Heartbeat{.incarnation = round});
    std::optional<SchedulerSocket::Received> received;
    while (!received) {
      received = scheduler.receive(1s);
    }
    ASSERT_EQ(received->worker, WorkerId{7});
    ASSERT_EQ(std::get<Heartbeat>(received->message).incarnation, round);
  }
  scheduler.send({7}, Orders{.version = 3});
  EXPECT_FALSE(scheduler.receive(0s));
  EXPECT_EQ(std::get<Orders>(worker.receive(30s).value()).version, 3);
}

TEST(Outbox, DeliversEverythingOnceAndTheEndingLastOverALossyLink) {
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    Outbox outbox({{1}, 1});
    Outbox::Time now;
    constexpr int total = 1000;
    std::vector<std::string> sent;
    std::vector<std::string> stored;
    std::int64_t last_sequence = 0;
    for (bool ended = false; !ended; now += 400ms) {
      for (int burst = random.below(400); burst > 0 && sent.size() < total; --burst) {
        outbox.add(sent.emplace_back(std::to_string(sent.size())));
        if (sent.size() == total) {
          outbox.add(Ending{Succeeded{}});
        }
      }
      const auto report = outbox.due(now);
      if (!report || random.below(3) == 0) {
        continue;
      }
      if (report->sequence > std::exchange(last_sequence, report->sequence)) {
        stored.append_range(report->lines);
        ended = report->ending.has_value();
      }
      outbox.acknowledge(report->sequence - random.below(2));
    }
    EXPECT_EQ(stored, sent) << "seed " << seed;
    EXPECT_EQ(stored.size(), total);
  }
}

TEST(Slots, ComeFromTheGpusOrElseTheCores) {
  const auto shape = [](const Capacity& lent) {
    return std::tuple(lent.device, lent.slots, lent.units);
  };
  EXPECT_EQ(shape(divide_machine({}, 2, 1024, {}, {})), std::tuple(Device::cpu, 2, 2));
  EXPECT_EQ(shape(divide_machine({.gpus = 4}, 64, 1024, {}, {})), std::tuple(Device::gpu, 4, 4));
  EXPECT_EQ(shape(divide_machine({.gpus = 4}, 64, 1024, Device::cpu, {})),
            std::tuple(Device::cpu, 16, 16));
  EXPECT_THROW(divide_machine({}, 2, 1024, Device::gpu, {}), InputError);

  const Capacity shared = divide_machine({.gpus = 3}, 64, 1024, {}, 6);
  EXPECT_THAT(units_of({4}, shared), ElementsAre(1));
  EXPECT_THAT(units_of({0, 2, 3, 5}, shared), ElementsAre(0, 2));
}

}  // namespace
}  // namespace emosweep
