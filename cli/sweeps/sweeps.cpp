// submit, extend, sweeps, cancel, pause, resume, retry

#include "cli/connection.h"
#include "cli/jobs/job_views.h"
#include "cli/output.h"
#include "cli/reports/commands.h"
#include "cli/sweeps/commands.h"
#include "cli/sweeps/watch.h"
#include "common/base/file.h"
#include "common/base/table.h"
#include "common/spec/sweep_file.h"

namespace emosweep::cli {
namespace {

std::string count_jobs(std::int64_t now, std::int64_t upcoming) {
  return count_of(now, "train job") +
         (upcoming > 0 ? fmt::format(", and {} more that the search will choose", upcoming) : "");
}

void print_preview(const Json& preview) {
  const Json& jobs = preview["jobs"];
  const std::vector<std::string> searched = searched_settings(jobs);
  Table table({"variant", "seed", "settings"});
  for (const Json& job : jobs) {
    table.add({job["variant"], plain(job["seed"]), list_settings(job["settings"], searched)});
  }
  print_line(fmt::format("{}\n\n{}; nothing was queued", table.text(),
                         count_jobs(jobs.size(), preview["upcoming"])));
}

void send(const std::string& path, const std::string& text, const SubmitOptions& options,
          bool json) {
  Query query{{"file", options.file}, {"dry_run", options.dry_run ? "true" : "false"}};
  for (const std::string& assignment : options.assignments) {
    query.emplace_back("set", assignment);
  }
  if (options.seeds) {
    query.emplace_back("set", "seeds=" + *options.seeds);
  }
  const HttpClient api = connect();
  Json sweep = api.post(path, text, query);
  print_warnings(sweep["warnings"]);
  if (options.dry_run) {
    json ? print_json(sweep) : print_preview(sweep);
    return;
  }

  const std::string id = plain(sweep["id"]);
  const Json& counts = sweep["counts"]["train"];
  const bool is_new = !sweep.contains("added");
  const std::string queued =
      fmt::format("{} sweep {} ({}): {}", is_new ? "Queued" : "Extended", id, plain(sweep["name"]),
                  count_jobs(is_new ? counts["jobs"] : sweep["added"], sweep["upcoming"]));
  if (!options.wait) {
    json ? print_json(sweep)
         : print_line(fmt::format("{}\nFollow it with `emosweep watch {}`", queued, id));
    return;
  }
  print_remark(queued);
  sweep = follow_sweep(api, id);
  json ? print_json(sweep) : report({id}, "text");
  require_success(sweep);
}

}  // namespace

void submit(const SubmitOptions& options, bool json) {
  const std::string text = read_file(options.file, max_sweep_file_bytes);
  // The scheduler checks it again, but this needs no login.
  read_sweep_file(text, options.file, options.assignments);
  send("/sweeps", text, options, json);
}

void extend(const std::string& sweep, const SubmitOptions& options, bool json) {
  if (options.file.empty() && options.assignments.empty() && !options.seeds) {
    throw InputError("say what to add, by --seeds, --set or a file");
  }
  send(sweep_path(sweep) + "/extend",
       options.file.empty() ? "" : read_file(options.file, max_sweep_file_bytes), options, json);
}

void sweeps(bool json) {
  const Json all = connect().get("/sweeps");
  if (json) {
    print_json(all);
    return;
  }
  Table table({"sweep", "name", "project", "owner", "dataset", "state", "train jobs", "submitted"});
  for (const Json& sweep : all) {
    table.add({plain(sweep["id"]), sweep["name"], sweep["project"], sweep["owner"],
               plain(sweep["dataset"]), sweep["state"], count_states(sweep["counts"]["train"]),
               moment(sweep["submitted_at"])});
  }
  print_line(table.text());
}

void change_sweep(const std::string& verb, const std::string& sweep, bool json) {
  const Json changed = connect().post(sweep_path(sweep) + "/" + verb, "");
  if (changed.contains("retried")) {
    print_remark(fmt::format("Queued {} again", count_of(changed["retried"], "failed job")));
  }
  json ? print_json(changed) : print_line(summarise(changed));
}

}  // namespace emosweep::cli
