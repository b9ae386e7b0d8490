#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/files/digest.h"
#include "common/job/events.h"
#include "common/job/placement.h"
#include "common/job/task.h"

namespace emosweep {

// Workers and schedulers work together only if theirs are equal.
inline constexpr int protocol_version = 1;

// A worker joins over HTTP, where its token buys its key a place on the ZeroMQ socket.
struct JoinRequest {
  int protocol = protocol_version;
  std::string name;
  std::string public_key;  // CURVE, in Z85. The worker is known by it.
  std::int64_t incarnation = 0;
  Capacity capacity;
  std::optional<Meeting> beacon;  // Where `doctor` finds it, if it advertises an address.
  bool temporary = false;         // It will not come back once it has gone.
};
EMOSWEEP_JSON(JoinRequest, protocol, name, public_key, incarnation, capacity, beacon, temporary)

struct Welcome {
  WorkerId worker;
  std::string public_key;
  std::optional<std::string> address;  // Empty for the host that answered.
  int port = 0;
  double heartbeat_seconds = 1;
  // Another one means a restored or a new server, to which the same attempt is another.
  std::string history;
};
EMOSWEEP_JSON(Welcome, worker, public_key, address, port, heartbeat_seconds, history)

// What a worker fetches for a job that it has been ordered to run.
struct Assignment {
  Task task;
  Files inputs;
  int ranks = 1;
  std::optional<Meeting> meeting;  // Once the worker of rank 0 has reported it.
};
EMOSWEEP_JSON(Assignment, task, inputs, ranks, meeting)

// The attempt's processes are gone, and the scheduler has its files.
struct Ending {
  Outcome outcome;
  Files outputs;
  bool has_advanced = false;  // It has stored a checkpoint.
};
EMOSWEEP_JSON(Ending, outcome, outputs, has_advanced)

// A worker has one report of an attempt under way at a time, which is resent until it is
// acknowledged. So a checkpoint or an ending arrives after all that came before it.
struct Report {
  static constexpr std::string_view tag = "report";
  Attempt attempt;
  std::int64_t sequence = 0;
  std::optional<double> progress;
  std::vector<Measured> points;
  std::vector<std::string> lines;
  std::optional<Platform> platform;
  std::optional<Meeting> meeting;
  std::optional<Digest> checkpoint;  // The scheduler has its file.
  std::optional<Ending> ending;

  // That it refers to.
  std::vector<Digest> files() const {
    std::vector<Digest> digests(checkpoint ? 1 : 0, checkpoint.value_or(Digest()));
    for (const auto& output : ending ? ending->outputs : Files()) {
      digests.push_back(output.second);
    }
    return digests;
  }
};
EMOSWEEP_JSON(Report, attempt, sequence, progress, points, lines, platform, meeting, checkpoint,
              ending)

// The report is committed, or is of an attempt that no longer counts.
struct Acknowledgement {
  static constexpr std::string_view tag = "acknowledgement";
  Attempt attempt;
  std::int64_t sequence = 0;
};
EMOSWEEP_JSON(Acknowledgement, attempt, sequence)

// The answer to a heartbeat. A worker that hears none joins again.
struct Pulse {
  static constexpr std::string_view tag = "pulse";
};
inline void to_json(Json& json, const Pulse& /*pulse*/) {
  json = Json::object();
}
inline void from_json(const Json& /*json*/, Pulse& /*pulse*/) {}

using ToScheduler = std::variant<Heartbeat, Report>;
using ToWorker = std::variant<Orders, Acknowledgement, Pulse>;

}  // namespace emosweep
