#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "scheduler/core/events.h"
#include "scheduler/core/worker.h"

// Questions about all the workers at once.

namespace emosweep {

using Fleet = std::map<WorkerId, Worker>;

// Settles what the sweep leaves open: a GPU if the workers have enough, and bf16 if all that could
// take part have it. Empty while they are too few for the sweep.
std::optional<PinSweep> choose_hardware(const Fleet& fleet, Sweep sweep);

// Whether the workers that are present, were they idle, could run one of the sweep's jobs.
bool can_hold(const Fleet& fleet, const Sweep& sweep, int memory_mib);

// Whether no one of them could, so that its ranks must be on several.
bool must_span(const Fleet& fleet, const Sweep& sweep, int memory_mib);

struct Room {
  WorkerId worker;
  std::vector<int> slots;
  int ranks = 1;
};

// For all of the job's ranks, or empty. Of single workers it prefers one on which less has failed,
// then one that holds the job's files, then the emptiest.
std::vector<Room> find_room(const Fleet& fleet, const Sweep& sweep, const Job& job, bool spans,
                            const std::set<WorkerId>& closed);

// Why a job of the sweep has not started, were it ready.
Wait explain_shortage(const Fleet& fleet, const Sweep& sweep, const Job& job);

}  // namespace emosweep
