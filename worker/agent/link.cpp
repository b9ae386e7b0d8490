#include "worker/agent/link.h"

#include <utility>

#include <boost/url/parse.hpp>
#include <spdlog/spdlog.h>

#include "common/base/environment.h"
#include "common/base/file.h"
#include "common/base/words.h"
#include "worker/agent/pause.h"

namespace emosweep {

EMOSWEEP_JSON(Identity, keys, incarnation)

namespace {

std::string host_of(const std::string& url) {
  const auto parsed = boost::urls::parse_uri(url);
  if (!parsed || !parsed->scheme().starts_with("http") || parsed->host().empty()) {
    throw InputError("{} is not an address such as http://host:8470", quote(url));
  }
  return parsed->host_address();
}

}  // namespace

Identity Identity::renew(const std::filesystem::path& folder) {
  const std::filesystem::path file = folder / "identity.json";
  Identity identity = std::filesystem::exists(file) ? parse_json(read_file(file)).get<Identity>()
                                                    : Identity{KeyPair::make()};
  ++identity.incarnation;
  replace_private_file(file, dump_json(identity));
  return identity;
}

Link::Link(HttpClient scheduler, const Identity& identity, const Capacity& capacity)
    : scheduler_(std::move(scheduler)),
      host_(host_of(scheduler_.url())),
      request_{protocol_version, machine_name(), identity.keys.public_key, identity.incarnation,
               capacity},
      socket_(identity.keys) {}

void Link::join(const std::stop_token& stop) {
  if (unanswered_port_) {
    spdlog::warn("{} does not answer on port {}, which workers must be able to reach", host_,
                 *unanswered_port_);
  }
  for (bool has_said = false;; has_said = true) {
    try {
      const Welcome welcome =
          scheduler_.stoppable_by(stop).post("/api/v1/workers", dump_json(request_));
      socket_.connect(welcome.address.value_or(host_), welcome);
      beat_ = std::chrono::duration_cast<Clock::duration>(
          std::chrono::duration<double>(welcome.heartbeat_seconds));
      heard_ = Clock::now();
      unanswered_port_ = welcome.port;
      return;
    } catch (const Unavailable& error) {
      if (!has_said && !stop.stop_requested()) {
        spdlog::warn("waiting for the scheduler: {}", error.what());
      }
      if (!pause_before_retry(stop)) {
        return;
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
  }
  return message;
}

}  // namespace emosweep
