#pragma once

#include <cstdint>
#include <variant>

#include "models/kernels/activation.h"
#include "models/kernels/attention.h"
#include "models/kernels/diagru.h"
#include "models/kernels/dropout.h"
#include "models/kernels/norm.h"
#include "models/kernels/pack.h"
#include "models/kernels/skipcrf.h"

namespace emosweep::kernels {

// Naming a kernel here compiles it for every back end.
using Kernel =
    std::variant<Pack, ApplyMask, Activate, ActivateBackward, AddAndNormalise,
                 AddAndNormaliseBackward, Attend, AttendBackToQueries, AttendBackToKeys,
                 AttendBackToBias, RecallStates, OpenGates, UpdateStates, UpdateStatesBackward,
                 OpenGatesBackward, RecallStatesBackward, CrfPartition, CrfViterbi, CrfForward>;

void launch_on_cpu(std::int64_t rows, const Kernel& kernel);

// Queues the kernel on libtorch's current stream.
void launch_on_gpu(std::int64_t rows, const Kernel& kernel);

}  // namespace emosweep::kernels
