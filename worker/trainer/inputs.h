#pragma once

#include <functional>
#include <memory>

#include "common/job/task.h"
#include "worker/trainer/examples.h"

// From a job's files to what works on them.

namespace emosweep {

EncoderShape read_encoder_shape(const RankJob& job);

Tensor load_features(const RankJob& job);

Script write_script(const RankJob& job, const Dataset& dataset, const Reading& reading);

// As the job's model takes them. `features` is called if it takes those.
Examples make_examples(const RankJob& job, const Dataset& dataset, at::Device device,
                       const std::function<Tensor()>& features);

// With the job's `weights` if it has any, and otherwise as training starts.
std::unique_ptr<Model> make_model(const RankJob& job, const Examples& examples, int labels,
                                  at::Device device);

}  // namespace emosweep
