#include "scheduler/daemon/janitor.h"

#include <condition_variable>
#include <mutex>
#include <utility>

#include <malloc.h>

#include "common/base/file.h"
#include "common/telemetry/log.h"
#include "scheduler/report/standings.h"

namespace emosweep {

Janitor::Janitor(Database& database, Depot& depot, const ServerFolder& folder,
                 std::chrono::steady_clock::duration period, std::function<void()> on_superseded)
    : database_(database),
      depot_(depot),
      pins_(folder.pins()),
      period_(period),
      on_superseded_(std::move(on_superseded)),
      thread_(std::bind_front(&Janitor::run, this)) {}

void Janitor::run(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  const auto is_stopped = [&] { return stop.stop_requested(); };
  while (!std::condition_variable_any().wait_for(lock, stop, period_, is_stopped)) {
    malloc_trim(0);  // glibc would keep for good what one large request has freed.
    try {
      database_.keep_claim();
      forget_what_is_beaten();
      depot_.clean_up();
      drop_abandoned_pins();
    } catch (const Superseded&) {
      on_superseded_();
    } catch (const std::exception& error) {
      log_warn("clean-up is put off: {}", error.what());
    }
  }
}

void Janitor::forget_what_is_beaten() const {
  Transaction transaction = database_.begin();
  for (const Json& sweep : transaction.rows("sweeps_to_sift")) {
    const Standings standings(transaction.one("train_jobs", sweep.at("id")), sweep.at("objective"));
    transaction.rows("weights_forget", standings.beaten_jobs());
  }
  transaction.rows("checkpoints_forget");
  transaction.commit();
}

void Janitor::drop_abandoned_pins() const {
  if (!std::filesystem::exists(pins_) || std::filesystem::is_empty(pins_)) {
    return;
  }
  if (Transaction transaction = database_.begin(); transaction.one("backup_claim") == true) {
    ScratchFolder::remove_leftovers(pins_);
  }
}

}  // namespace emosweep
