#pragma once

#include "common/job/events.h"
#include "common/job/task.h"
#include "worker/trainer/group.h"
#include "worker/trainer/reporter.h"

// One function for each kind of job. Every rank calls it, and rank 0 writes the output files. They
// throw when the job fails.

namespace emosweep {

Outcome train(const RankJob& job, const Group& group, Reporter& reporter);

Outcome encode(const RankJob& job, const Group& group, Reporter& reporter);

// Times whole training steps on random features, `encoder.dim` wide, for `epochs` epochs. The
// dialogues are the dataset's if the job has one, and made up otherwise.
Outcome bench(const RankJob& job, const Group& group, Reporter& reporter);

}  // namespace emosweep
