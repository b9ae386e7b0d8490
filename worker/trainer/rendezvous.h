#pragma once

#include <torch/csrc/distributed/c10d/Store.hpp>

#include "common/job/task.h"

namespace emosweep {

// Where a job's ranks swap addresses: a file, or for several machines a server that rank 0 runs at
// its own address and at no other.
c10::intrusive_ptr<c10d::Store> open_rendezvous(const RankJob& job);

}  // namespace emosweep
