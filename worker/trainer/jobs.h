#pragma once

#include "common/job/events.h"
#include "common/job/task.h"
#include "worker/trainer/group.h"
#include "worker/trainer/reporter.h"

// One function for each kind of job. Every rank calls it, and rank 0 writes the output files. They
// throw when the job fails.

namespace emosweep {

Outcome train(const RankJob& job, const Group& group, Reporter& reporter);

// Fine-tunes the encoder first, if the settings say so.
Outcome encode(const RankJob& job, const Group& group, Reporter& reporter);

// Times whole training steps: `steps` of them if there is such a setting, or else `epochs` epochs.
// Given the setting `dialogues`, it times the making of features for that many instead. The
// dialogues are the dataset's if the job has one, and otherwise made up after the corpus that
// `like` names. Features for training are random, and `encoder.dim` wide.
Outcome bench(const RankJob& job, const Group& group, Reporter& reporter);

// Labels the test split with the job's `weights`.
Outcome predict(const RankJob& job, const Group& group, Reporter& reporter);

}  // namespace emosweep
