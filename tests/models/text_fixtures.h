#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "common/job/task.h"
#include "tests/models/fixtures.h"
#include "tests/support/outside.h"
#include "worker/trainer/examples.h"

namespace emosweep {

// A train job of `roberta` or `topk` with every setting given, and `changes`, a JSON object, on
// top. Of its inputs it has only the encoder.
RankJob text_job(const std::string& model, const std::string& changes,
                 const std::filesystem::path& encoder = tiny_roberta);

// A job's examples and its model, as training starts.
struct TextModel {
  TextModel(const RankJob& job, const Dataset& dataset, at::Device device);

  Examples examples;
  std::unique_ptr<Model> model;
};

// The changes to `topk` that make each of its ablations, with each kind of field encoder.
std::vector<std::string> topk_variants();

}  // namespace emosweep
