#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <shared_mutex>
#include <span>

#include "common/protocol/sockets.h"
#include "scheduler/api/services.h"
#include "scheduler/core/cluster.h"
#include "scheduler/daemon/mailbox.h"
#include "scheduler/store/ledger.h"

namespace emosweep {

// News that a search may have to act on: a job has reported epochs, or without any, it has been
// added, started or ended. Without a job, any search may have changed.
struct Cue {
  std::optional<JobId> job;
  std::optional<std::pair<int, int>> epochs;  // The first and the last.
};

// Decides, commits, then sends, for one caller at a time. A call that throws has sent nothing, and
// the next one starts from what is stored.
class Decider final : public Control {
 public:
  // `on_superseded` is called if another scheduler takes the database. Every call throws from then
  // on.
  Decider(Database& database, SchedulerSocket& workers, Duration lease,
          std::function<void()> on_superseded);

  // How often workers should send heartbeats, and TimePassed should happen.
  Duration beat() const;

  Mailbox<Cue>& cues() { return cues_; }

  // All in one commit.
  void handle(std::span<const TimedEvent> events);

  SweepId submit(const NewSweep& sweep) override;
  bool amend(const Amendment& amendment) override;
  void tell(const Event& event) override;
  int retry(SweepId sweep) override;
  void change_store(const std::function<void(Transaction&)>& change) override;
  std::vector<Digest> remove_dataset(const std::string& name) override;
  Welcome join(const JoinRequest& request, TokenId token) override;
  void expel(WorkerId worker) override { workers_.expel(worker); }
  std::vector<std::string> states_of(const std::vector<WorkerId>& workers) override;
  std::vector<Demand> demands_of(const std::vector<SweepId>& sweeps) override;
  std::vector<Wait> why_waiting(const std::vector<JobId>& jobs) override;

 private:
  void with_cluster(const std::function<void(Cluster&)>& work);
  void carry_out(const Decision& decision);
  void announce(const Decision& decision);

  Database& database_;
  SchedulerSocket& workers_;
  Duration lease_;
  std::function<void()> on_superseded_;

  Mailbox<Cue> cues_;

  // A sweep is written before the core is locked. Meanwhile its dataset and twins must not go.
  std::shared_mutex deletion_mutex_;

  std::mutex mutex_;
  Ledger ledger_;
  std::optional<Cluster> cluster_;  // Empty when it may differ from what is stored.
  bool superseded_ = false;
};

}  // namespace emosweep
