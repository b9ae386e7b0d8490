#include "cli/connection.h"
#include "cli/doctor/findings.h"
#include "cli/doctor/knock.h"
#include "common/base/display.h"
#include "common/base/words.h"
#include "common/files/token.h"
#include "common/job/build.h"
#include "common/job/worker_state.h"
#include "common/protocol/messages.h"
#include "worker/agent/scheduler_host.h"

namespace emosweep::cli {
namespace {

using enum Verdict;

// By the scheduler's clock.
double days_until(const Json& status, const char* key) {
  return (status.at(key).get<double>() - status.at("time").get<double>()) / 86400;
}

Finding explain_silence(const std::string& error) {
  const auto mentions = [&](const char* word) { return error.contains(word); };
  if (mentions("PostgreSQL")) {
    return {"server-database", failure, error,
            "Start the scheduler's PostgreSQL. Jobs train on meanwhile, and it reconnects itself."};
  }
  if (mentions("certificate")) {
    return {"tls", failure, error,
            "Use a name that the certificate has, and renew it if it has expired. If it is of "
            "your own authority, set SSL_CERT_FILE to that authority's."};
  }
  return {"scheduler", failure, error,
          "Start it, and see that its --listen and --port, and any firewall, let this machine in."};
}

Finding judge_release(const Json& status, const std::string& url) {
  const std::string theirs = plain(status.at("build"));
  const std::string both = fmt::format("it is {}, and this machine has {}", theirs, build_id());
  if (status.at("protocol") != protocol_version) {
    return {"scheduler", failure, both + "; a worker here could not join it",
            "Run one release on both."};
  }
  if (theirs != build_id()) {
    return {"scheduler", warning, both, "Run one release on both, or results here are not reused."};
  }
  return {"scheduler", ok, fmt::format("{} answers, and takes the token", url)};
}

Finding judge_tls(const Json& status) {
  if (!status.at("certificate_expires_at").is_null()) {
    const double days = days_until(status, "certificate_expires_at");
    const std::string message = days < 0
                                    ? "its certificate has expired"
                                    : "its certificate lasts for " + count_of(days, "more day");
    if (days >= 14) {
      return {"tls", ok, message};
    }
    return {"tls", days < 0 ? failure : warning, message, "Renew it, and restart the scheduler."};
  }
  if (plain(status.at("url")).starts_with("https:")) {
    return {"tls", ok, "it is left to a proxy"};
  }
  if (status.at("is_loopback") == true) {
    return {"tls", ok, "none is needed, since it listens only on loopback"};
  }
  return {"tls", warning, "tokens and data cross the network as plain HTTP",
          "Give the scheduler --tls-cert and --tls-key, or a proxy and its --url."};
}

Finding examine_link(const Json& status, const std::string& url) {
  const Json& link = status.at("link");
  const Meeting door{link.at("address").is_null() ? scheduler_host(url) : plain(link.at("address")),
                     link.at("port")};
  const std::string name = fmt::format("{} port {}", door.host, door.port);
  if (const auto silence = knock({door}).front()) {
    return {"worker-port", failure, fmt::format("workers' link at {}: {}", name, *silence),
            "Open it in the firewall, and forward it past any proxy. --worker-port chooses it."};
  }
  if (link.at("is_fixed") == false && status.at("is_loopback") == false) {
    return {"worker-port", warning, name + " answers, but will be another after a restart",
            "Give the scheduler a --worker-port, which a firewall can then allow."};
  }
  return {"worker-port", ok, name + " answers"};
}

Finding judge_files(const Json& lost) {
  if (lost.empty()) {
    return {"files", ok, "the store has every file that the database refers to"};
  }
  return {
      "files", failure,
      fmt::format("the store lacks {}, such as {}", count_of(lost.size(), "file"), plain(lost[0])),
      "Copy what is missing from a backup's objects/ into the server's files/."};
}

Finding judge_backup(const Json& status) {
  constexpr auto remedy = "Run `emosweep backup FOLDER` on the server, as from a daily timer.";
  if (status.at("backed_up_at").is_null()) {
    return status.at("admin").at("has_sweeps") == true
               ? Finding{"backup", warning, "none has been taken", remedy}
               : Finding{"backup", ok, "there is no sweep to lose yet"};
  }
  const double days = -days_until(status, "backed_up_at");
  const std::string message = fmt::format("the last is {} old", count_of(days, "day"));
  return days < 7 ? Finding{"backup", ok, message} : Finding{"backup", warning, message, remedy};
}

std::string name_worker(const Json& worker) {
  return fmt::format("worker {} ({})", plain(worker.at("id")), plain(worker.at("name")));
}

void judge_workers(const Json& workers, Findings& findings) {
  int ready = 0;
  for (const Json& worker : workers) {
    const auto state = WorkerState::parse(worker.at("state"));
    ready += state.availability == Availability::ready ? 1 : 0;
    if (state.availability == Availability::out_of_service) {
      findings.push_back({"workers", failure,
                          fmt::format("{} is {}", name_worker(worker), state.text()),
                          "Run `emosweep doctor` on its machine."});
    }
  }
  findings.push_back(
      ready > 0 ? Finding{"workers", ok, count_of(ready, "worker") + " ready"}
                : Finding{"workers", warning, "none is ready, so jobs will wait",
                          "Start `emosweep worker` or `emosweep slurm`, or undo a drain."});
}

void examine_peers(const Json& workers, Findings& findings) {
  std::vector<std::string> names;
  std::vector<Meeting> doors;
  for (const Json& worker : workers) {
    if (!worker.at("beacon").is_null()) {
      names.push_back(name_worker(worker));
      doors.push_back(worker.at("beacon"));
    }
  }
  int reached = 0;
  for (std::size_t index = 0; const auto& silence : knock(doors)) {
    if (silence) {
      findings.push_back({"peers", failure,
                          fmt::format("{} at {} port {}: {}", names[index], doors[index].host,
                                      doors[index].port, *silence),
                          "Workers that share jobs must reach each other on every TCP port. Open "
                          "the firewall between them, or mend that worker's --advertise."});
    }
    reached += silence ? 0 : 1;
    ++index;
  }
  if (reached > 0) {
    findings.push_back(
        {"peers", ok, fmt::format("this machine reaches {}", count_of(reached, "worker"))});
  }
}

void judge_status(const Json& status, const std::string& url, Findings& findings) {
  const Json& disk = status.at("disk");
  findings.insert(
      findings.end(),
      {judge_release(status, url), judge_tls(status), examine_link(status, url),
       judge_database("server-database", status.at("database")),
       judge_disk("server-disk", "its store", disk.at("free_bytes"), disk.at("bytes"))});
  if (const Json& admin = status.at("admin"); !admin.is_null()) {
    findings.insert(findings.end(), {judge_files(admin.at("lost_files")), judge_backup(status)});
  }
  judge_workers(status.at("workers"), findings);
  examine_peers(status.at("workers"), findings);
}

}  // namespace

bool examine_scheduler(const DoctorOptions& options, Findings& findings) {
  constexpr auto log_in = "Run `emosweep login` with a new link, or ask an admin for a new token.";
  if (!options.url && !has_login()) {
    findings.push_back({"scheduler", ok, "there is no login; `emosweep up` starts a server here"});
    return false;
  }
  try {
    const HttpClient api =
        options.url ? api_at(*options.url, read_token(options.token_file)) : connect();
    const std::string url = scheduler_url(api);
    scheduler_host(url);  // So that a mistyped address is not taken for a silent scheduler.
    judge_status(api.get("/status"), url, findings);
    return true;
  } catch (const Unavailable& error) {
    findings.push_back(explain_silence(error.what()));
  } catch (const InputError& error) {
    findings.push_back({"scheduler", failure, error.what(), log_in});
  } catch (const Json::exception& error) {
    findings.push_back({"scheduler", failure,
                        fmt::format("its answer is unknown here: {}", error.what()),
                        "Check the address, and run one release on both."});
  }
  return false;
}

}  // namespace emosweep::cli
