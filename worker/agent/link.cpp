#include "worker/agent/link.h"

#include <utility>

#include "common/base/file.h"
#include "common/telemetry/log.h"
#include "worker/agent/pause.h"
#include "worker/agent/scheduler_host.h"

namespace emosweep {

EMOSWEEP_JSON(Identity, keys, incarnation)

Identity Identity::renew(const std::filesystem::path& folder) {
  const std::filesystem::path file = folder / "identity.json";
  Identity identity = std::filesystem::exists(file) ? parse_json(read_file(file)).get<Identity>()
                                                    : Identity{KeyPair::make()};
  ++identity.incarnation;
  replace_private_file(file, dump_json(identity));
  return identity;
}

Link::Link(const AgentOptions& options, const Identity& identity, const Capacity& capacity)
    : scheduler_(options.url, options.token),
      host_(scheduler_host(scheduler_.url())),
      request_{protocol_version, options.name, identity.keys.public_key, identity.incarnation,
               capacity,         std::nullopt, options.is_temporary},
      socket_(identity.keys) {
  if (options.lend.advertise) {
    request_.beacon = beacon_.emplace(*options.lend.advertise).place();
  }
}

bool Link::join(const std::stop_token& stop, const std::function<bool()>& gives_up) {
  // Returns whether to try again.
  auto bear = [&, has_said = false](const std::string& trouble) mutable {
    const bool is_over = gives_up();
    if (is_over && !has_ever_heard_) {
      throw Unavailable("{}", trouble);
    }
    if (!std::exchange(has_said, true) && !stop.stop_requested()) {
      log_warn("waiting for the scheduler: {}", trouble);
    }
    return !is_over;
  };
  if (unanswered_port_ &&
      !bear(fmt::format("{} does not answer on port {}, which workers must be able to reach", host_,
                        *unanswered_port_))) {
    return false;
  }
  while (true) {
    try {
      const Welcome welcome =
          scheduler_.stoppable_by(stop).post("/api/v1/workers", dump_json(request_));
      socket_.connect(welcome.address.value_or(host_), welcome);
      beat_ = std::chrono::duration_cast<Clock::duration>(
          std::chrono::duration<double>(welcome.heartbeat_seconds));
      history_ = welcome.history;
      heard_ = Clock::now();
      unanswered_port_ = welcome.port;
      return true;
    } catch (const Unavailable& error) {
      if (!bear(error.what()) || !pause_before_retry(stop)) {
        return false;
      }
    }
  }
}

std::optional<ToWorker> Link::receive(Clock::time_point until) {
  auto message =
      socket_.receive(std::chrono::ceil<std::chrono::milliseconds>(until - Clock::now()));
  if (message) {
    heard_ = Clock::now();
    unanswered_port_.reset();
    has_ever_heard_ = true;
  }
  return message;
}

}  // namespace emosweep
