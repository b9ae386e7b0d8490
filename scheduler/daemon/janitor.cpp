#include "scheduler/daemon/janitor.h"

#include <condition_variable>
#include <mutex>

#include <spdlog/spdlog.h>

#include "scheduler/report/standings.h"

namespace emosweep {

Janitor::Janitor(Database& database, Depot& depot, std::chrono::steady_clock::duration period,
                 std::function<void()> on_superseded)
    : database_(database),
      thread_([this, &depot, period,
               superseded = std::move(on_superseded)](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        const auto is_stopped = [&] { return stop.stop_requested(); };
        while (!std::condition_variable_any().wait_for(lock, stop, period, is_stopped)) {
          try {
            database_.keep_claim();
            forget_what_is_beaten();
            depot.clean_up();
          } catch (const Superseded&) {
            superseded();
          } catch (const std::exception& error) {
            spdlog::warn("clean-up is put off: {}", error.what());
          }
        }
      }) {}

void Janitor::forget_what_is_beaten() const {
  Transaction transaction = database_.begin();
  for (const Json& sweep : transaction.rows("sweeps_to_sift")) {
    const Standings standings(transaction.one("train_jobs", sweep.at("id")), sweep.at("objective"));
    transaction.rows("weights_forget", standings.beaten_jobs());
  }
  transaction.rows("checkpoints_forget");
  transaction.commit();
}

}  // namespace emosweep
