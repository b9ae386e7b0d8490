// submit, sweeps, cancel, pause, resume, retry

#include "cli/commands.h"
#include "cli/job_views.h"
#include "cli/login.h"
#include "cli/output.h"
#include "cli/table.h"
#include "cli/watch.h"
#include "common/base/file.h"
#include "common/spec/sweep_file.h"

namespace emosweep::cli {
namespace {

void print_preview(const Json& preview) {
  const Json& jobs = preview["jobs"];
  const std::vector<std::string> searched = searched_settings(jobs);
  Table table({"variant", "seed", "settings"});
  for (const Json& job : jobs) {
    table.add({job["variant"], plain(job["seed"]), list_settings(job["settings"], searched)});
  }
  print_line(fmt::format("{}\n\n{}; nothing was queued", table.text(),
                         count_of(jobs.size(), "train job")));
}

}  // namespace

void submit(const SubmitOptions& options, bool json) {
  const std::string text = read_file(options.file, max_sweep_file_bytes);
  Query query{{"file", options.file}, {"dry_run", options.dry_run ? "true" : "false"}};
  for (const std::string& assignment : options.assignments) {
    query.emplace_back("set", assignment);
  }
  // The scheduler checks it again, but this needs no login.
  read_sweep_file(text, options.file, options.assignments);
  const HttpClient api = connect();
  Json sweep = api.post("/sweeps", text, query);
  print_warnings(sweep["warnings"]);
  if (options.dry_run) {
    json ? print_json(sweep) : print_preview(sweep);
    return;
  }

  const std::string id = plain(sweep["id"]);
  const std::string queued = fmt::format("Queued sweep {} ({}): {}", id, plain(sweep["name"]),
                                         count_of(sweep["counts"]["train"]["jobs"], "train job"));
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

void sweeps(bool json) {
  const Json all = connect().get("/sweeps");
  if (json) {
    print_json(all);
    return;
  }
  Table table({"sweep", "name", "project", "owner", "dataset", "state", "train jobs", "submitted"});
  for (const Json& sweep : all) {
    table.add({plain(sweep["id"]), sweep["name"], sweep["project"], sweep["owner"],
               sweep["dataset"], sweep["state"], count_states(sweep["counts"]["train"]),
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
