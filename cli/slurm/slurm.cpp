// slurm

#include <algorithm>
#include <regex>

#include "cli/connection.h"
#include "cli/shutdown.h"
#include "cli/slurm/commands.h"
#include "cli/slurm/pool.h"
#include "common/base/environment.h"
#include "common/base/file.h"
#include "common/base/url.h"
#include "common/base/words.h"
#include "common/files/digest.h"
#include "common/files/token.h"
#include "common/telemetry/log.h"
#include "worker/agent/pause.h"

namespace emosweep::cli {
namespace {

namespace fs = std::filesystem;

AllocationRequest make_request(const SlurmOptions& options) {
  const int minutes = parse_minutes(options.time);
  const int grace = options.grace_seconds.value_or(std::min(120, minutes * 60 / 4));
  if (grace > minutes * 60 / 2) {
    throw InputError("--grace is at most half of --time, {} s, not {}", minutes * 60 / 2, grace);
  }
  const fs::path folder = options.folder ? fs::path(*options.folder)
                                         : user_folder("XDG_STATE_HOME", ".local/state") /
                                               "emosweep/slurm" / options.name;
  return {options.name, fs::absolute(folder), minutes, grace, options.sbatch_arguments};
}

bool is_this_machine(const std::string& host) {
  const auto first_label = [](const std::string& name) { return name.substr(0, name.find('.')); };
  return first_label(host) == "localhost" || first_label(host) == first_label(machine_name());
}

std::string address_for_nodes(const SlurmOptions& options, const HttpClient& api) {
  if (options.url) {
    // A sign-in link would put its secret in the script.
    if (!std::regex_match(*options.url, std::regex("https?://[^/?#@ ]+/?"))) {
      throw InputError("--join is an address such as https://host:8470, with nothing after it");
    }
    return without_trailing_slash(*options.url);
  }
  std::string url = scheduler_url(api);
  if (std::regex_search(url, std::regex(R"(://(localhost|127\.[0-9.]+|\[::1\])(:|$))"))) {
    const std::vector<std::string> nodes = list_slurm_nodes();
    if (const auto other = std::ranges::find_if_not(nodes, is_this_machine); other != nodes.end()) {
      throw InputError(
          "node {} cannot reach the scheduler at {}; start the scheduler with --listen and "
          "--worker-port, and give its address on the cluster's network as --join",
          *other, url);
    }
  }
  return url;
}

// The same on every login node, for as long as the folder is kept.
std::string name_for_token(const fs::path& folder) {
  const fs::path file = folder / "pool.id";
  if (!fs::exists(file)) {
    replace_private_file(file, random_secret());
  }
  return "slurm " + Digest::of_file(file).hex().substr(0, 16);
}

// A token for the workers, in a file that only this user can read. Destruction revokes it, and
// those that runs before it have left behind.
class LentToken {
 public:
  LentToken(HttpClient api, fs::path file)
      : api_(std::move(api)), name_(name_for_token(file.parent_path())), file_(std::move(file)) {
    try {
      const Json made = api_.post("/tokens", dump_json({{"name", name_}, {"worker", true}}));
      replace_private_file(file_, made.at("token").get<std::string>() + "\n");
    } catch (const Refused& refusal) {
      throw InputError(
          "{}; ask an admin for `emosweep token create NAME --worker`, and pass it as "
          "--token-file",
          refusal.what());
    }
  }
  LentToken(const LentToken&) = delete;
  LentToken& operator=(const LentToken&) = delete;

  ~LentToken() {
    try {
      fs::remove(file_);
      for (const Json& token : api_.get("/tokens")) {
        if (token.at("name") == name_ && token.at("worker") == true) {
          api_.remove("/tokens/" + dump_json(token.at("id")));
        }
      }
    } catch (const std::exception& error) {
      log_warn("the token '{}' is not revoked: {}", name_, error.what());
    }
  }

 private:
  HttpClient api_;
  std::string name_;
  fs::path file_;
};

// Waits out a scheduler or a Slurm that does not answer, and changes nothing meanwhile.
void serve(SlurmPool& pool, const HttpClient& api, double poll_seconds,
           const std::stop_token& stop) {
  std::string silent;
  const auto wait_for = [&](const char* whom, const Error& error) {
    if (std::exchange(silent, whom) != whom && !stop.stop_requested()) {
      log_warn("waiting for {}: {}", whom, error.what());
    }
  };
  do {
    try {
      const Json workers = api.get("/workers");
      pool.adjust(workers, api.get("/queue"));
      if (!silent.empty()) {
        log_info("{} answers again", std::exchange(silent, ""));
      }
    } catch (const Unavailable& error) {
      pool.note_scheduler_away();
      wait_for("the scheduler", error);
    } catch (const SlurmError& error) {
      wait_for("Slurm", error);
    } catch (const Error&) {
      try {
        pool.release_all();
      } catch (const Error& also) {
        log_warn("{}", also.what());
      }
      throw;
    }
  } while (pause_before_retry(stop, poll_seconds));
}

}  // namespace

void slurm(const SlurmOptions& options) {
  const Shutdown shutdown;
  const SlurmClient client(make_request(options));
  const HttpClient api = connect();
  api.get("/queue");
  const std::string url = address_for_nodes(options, api);
  const FolderLock lock(client.request().folder);

  const fs::path token_file = options.token_file ? fs::absolute(*options.token_file)
                                                 : client.request().folder / "worker.token";
  std::vector<std::string> worker{sibling_program("emosweep"),
                                  "worker",
                                  "--join=" + url,
                                  "--token-file=" + token_file.string(),
                                  fmt::format("--idle={}", options.idle_seconds),
                                  "--temporary",
                                  "--log-level=warn"};
  worker.append_range(options.worker_arguments);
  worker.emplace_back("--name");
  client.write_script(worker);
  // With allocations to take over, a limit on their number might be all that Slurm objects to.
  if (std::ranges::all_of(client.list(), [](const auto& one) { return one.second.has_ended(); })) {
    try {
      client.try_out();
    } catch (const SlurmError& error) {
      throw InputError("Slurm refuses such an allocation: {}", error.what());
    }
  }
  std::optional<LentToken> token;
  if (options.token_file) {
    read_token(token_file);
  } else {
    token.emplace(api, token_file);
  }

  SlurmPool pool(client, {options.max_allocations, options.idle_seconds, options.poll_seconds});
  log_info("lending up to {} of {} to {}; Ctrl-C gives them back",
           count_of(options.max_allocations, "allocation"),
           count_of(client.request().minutes, "minute"), url);
  serve(pool, api.stoppable_by(shutdown.token()), options.poll_seconds, shutdown.token());
  pool.release_all();
}

}  // namespace emosweep::cli
