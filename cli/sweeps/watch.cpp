#include "cli/sweeps/watch.h"

#include <algorithm>
#include <chrono>
#include <set>
#include <thread>

#include "cli/connection.h"
#include "cli/jobs/job_views.h"
#include "cli/output.h"
#include "cli/progress_line.h"
#include "cli/sweeps/commands.h"
#include "common/base/stopwatch.h"

namespace emosweep::cli {
namespace {

Json first_jobs(const HttpClient& api, const Json& sweep, const char* state, int limit) {
  return api.get(
      "/jobs", {{"sweep", plain(sweep["id"])}, {"state", state}, {"limit", std::to_string(limit)}});
}

std::string news_of(const HttpClient& api, const Json& sweep) {
  const std::string phase = sweep["phase"];
  std::string news = fmt::format("{}: {}", phase, count_states(sweep["counts"][phase]));
  if (phase == "train" && sweep["upcoming"] > 0) {
    news += fmt::format(", {} to come", plain(sweep["upcoming"]));
  }
  if (sweep["state"] == "queued") {
    for (const Json& job : first_jobs(api, sweep, "queued", 1)) {
      news += "; " + plain(job["reason"]);
    }
  }
  return news;
}

// The first job of each of a few different reasons.
void explain_failures(const HttpClient& api, const Json& sweep) {
  constexpr std::size_t few = 3;
  std::set<std::string> reasons;
  for (const char* state : {"failed", "diverged"}) {
    for (const Json& job : first_jobs(api, sweep, state, 100)) {
      if (job["attempts"] > 0 && reasons.size() < few &&
          reasons.insert(plain(job["reason"])).second) {
        print_remark(fmt::format("{} {}: {}\n{}", name_job(job), state, plain(job["reason"]),
                                 end_of_log(api, job)));
      }
    }
  }
}

}  // namespace

bool is_at_rest(const Json& sweep) {
  return sweep["state"] != "queued" && sweep["state"] != "running";
}

Json follow_sweep(const HttpClient& api, const std::string& sweep) {
  Json latest = api.get(sweep_path(sweep));
  for (ProgressLine display; !is_at_rest(latest);) {
    const Stopwatch asking;
    try {
      latest = api.get(sweep_path(plain(latest["id"])));
      if (is_at_rest(latest)) {
        break;
      }
      const Json& left = latest["seconds_left"];
      display.show(latest["progress"], news_of(api, latest),
                   left.is_null() ? "" : fmt::format("; about {} left", duration(left)));
    } catch (const Unavailable&) {
      display.show(latest["progress"], "waiting for the scheduler to come back", "");
    }
    // A sweep that is costly to sum up is asked after less often.
    std::this_thread::sleep_for(
        std::chrono::duration<double>(std::clamp(10 * asking.seconds(), 0.2, 5.0)));
  }
  explain_failures(api, latest);
  return latest;
}

std::string count_states(const Json& counts) {
  std::vector<std::string> parts;
  for (const char* state :
       {"succeeded", "pruned", "diverged", "failed", "cancelled", "running", "queued"}) {
    if (counts[state] > 0) {
      parts.push_back(fmt::format("{} {}", plain(counts[state]), state));
    }
  }
  return fmt::to_string(fmt::join(parts, ", "));
}

std::string summarise(const Json& sweep) {
  std::string state = sweep["state"] == "cancelled" ? "was cancelled" : plain(sweep["state"]);
  if (state == "paused") {
    state = fmt::format("is paused ({})", plain(sweep["paused"]));
  }
  return fmt::format("sweep {} ({}) {}: {}{}", plain(sweep["id"]), plain(sweep["name"]), state,
                     count_states(sweep["counts"]["train"]),
                     sweep["ending"].is_null() ? "" : "; " + plain(sweep["ending"]));
}

void require_success(const Json& sweep) {
  if (sweep["state"] != "succeeded") {
    throw Error("{}", summarise(sweep));
  }
}

void watch(const std::string& sweep, bool json) {
  const Json ended = follow_sweep(connect(), sweep);
  if (json) {
    print_json(ended);
  }
  require_success(ended);
  if (!json) {
    print_line(summarise(ended));
  }
}

}  // namespace emosweep::cli
