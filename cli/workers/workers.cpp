// worker, workers, drain

#include "cli/connection.h"
#include "cli/output.h"
#include "cli/shutdown.h"
#include "cli/workers/commands.h"
#include "cli/workers/worker_folder.h"
#include "common/base/file.h"
#include "common/base/table.h"
#include "common/files/token.h"

namespace emosweep::cli {
namespace {

std::string worker_table(const Json& workers) {
  Table table({"worker", "name", "device", "busy slots", "GiB", "state"});
  for (const Json& worker : workers) {
    table.add({plain(worker["id"]), worker["name"], worker["device"],
               fmt::format("{} of {}", plain(worker["busy_slots"]), plain(worker["slots"])),
               fmt::format("{:.1f}", worker["memory_mib"].get<double>() / 1024), worker["state"]});
  }
  return table.text();
}

}  // namespace

void worker(AgentOptions options, const std::string& token_file) {
  const Shutdown shutdown;
  options.token = read_token(token_file);
  std::optional<TemporaryWorkerFolder> scratch;
  if (options.is_temporary) {
    scratch.emplace(options.folder.empty() ? std::filesystem::temp_directory_path()
                                           : options.folder);
    options.folder = scratch->path();
  } else if (options.folder.empty()) {
    // By machine, since a cluster's nodes share their home folders.
    options.folder = user_folder("XDG_CACHE_HOME", ".cache") / "emosweep" / machine_name();
  }
  run_agent(options, shutdown.token());
}

void workers(bool json) {
  const Json all = connect().get("/workers");
  json ? print_json(all) : print_line(worker_table(all));
}

void drain(const std::string& worker, bool undo, bool json) {
  const Json drained = connect().post(fmt::format("/workers/{}/drain", escape_segment(worker)), "",
                                      {{"undo", undo ? "true" : "false"}});
  json ? print_json(drained) : print_line(worker_table(Json::array({drained})));
}

}  // namespace emosweep::cli
