#pragma once

#include <ATen/ATen.h>

#include "common/job/hardware.h"
#include "worker/trainer/backends/graphs.h"

namespace emosweep {

// Takes small steps through every kernel, on the device and on the CPU. Throws Error, which says
// what differs, unless they agree. With an empty `recorder`, no step is replayed.
void check_against_cpu(at::Device device, Precision precision, const Recorder& recorder);

// The same for every card.
void check_gpus();

}  // namespace emosweep
