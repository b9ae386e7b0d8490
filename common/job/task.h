#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "common/base/json.h"
#include "common/job/encoder.h"
#include "common/job/hardware.h"
#include "common/job/settings.h"

namespace emosweep {

// The last two are never queued: only the commands of their names run them.
enum class JobKind { train, encode, bench, predict };
constexpr auto names_of(JobKind) {
  return std::to_array<std::string_view>({"train", "encode", "bench", "predict"});
}

enum class Goal { maximize, minimize };
constexpr auto names_of(Goal) {
  return std::to_array<std::string_view>({"maximize", "minimize"});
}

// What epochs and configs are chosen by. The metric is always of the validation split.
struct Objective {
  std::string metric;  // Such as "validation.weighted_f1".
  Goal goal = Goal::maximize;

  // Scores times this are better when higher.
  double sign() const { return goal == Goal::maximize ? 1 : -1; }
  bool prefers(double score, double other) const {
    return goal == Goal::maximize ? score > other : score < other;
  }
};
EMOSWEEP_JSON(Objective, metric, goal)

// What a job computes, wherever it runs.
struct Task {
  JobKind kind = JobKind::train;
  std::string model;  // Empty for `encode`.
  Settings settings;
  std::int64_t seed = 0;
  Objective objective;
};
EMOSWEEP_JSON(Task, kind, model, settings, seed, objective)

// The one tensor of `file_name::features`: fp32, [utterances, width].
inline constexpr auto features_tensor = "features";

// The names of the files that jobs read and write.
namespace file_name {
// Read by every job but a benchmark on made-up dialogues. For `predict` it has only a test split.
inline constexpr auto dataset = "dataset.json";
// Read by every job that runs a RoBERTa. An `encode` job that fine-tunes one writes new weights.
inline constexpr auto encoder_config = "config.json";
inline constexpr auto encoder_tokenizer = "tokenizer.json";
inline constexpr auto encoder_weights = "model.safetensors";
inline constexpr std::array encoder{encoder_config, encoder_tokenizer, encoder_weights};
// Written by `encode` or imported with a dataset, and read by `train`.
inline constexpr auto features = "features.safetensors";
// Written by `train`, read by `predict`: the weights of the best epoch.
inline constexpr auto weights = "weights.safetensors";
// Written by every job that trains, and by `predict`: a PredictionsFile.
inline constexpr auto predictions = "predictions.json";
// Read by a job that resumes.
inline constexpr auto checkpoint = "checkpoint.safetensors";
}  // namespace file_name

// Where the ranks of several machines find each other.
struct Meeting {
  std::string host;  // Rank 0's, at which it listens.
  int port = 0;
};
EMOSWEEP_JSON(Meeting, host, port)

// What a worker may write to a trainer after its job, a line each. `stop` takes a checkpoint first.
enum class Order { none, checkpoint, stop };
constexpr auto names_of(Order) {
  return std::to_array<std::string_view>({"none", "checkpoint", "stop"});
}

// The line of JSON that a trainer process first reads from its standard input. The pipe then stays
// open: when it closes, the trainer exits at once, so that no rank outlives its worker.
struct RankJob {
  Task task;
  std::map<std::string, std::filesystem::path> inputs;  // By `file_name`.
  std::filesystem::path output;                         // An empty folder, which rank 0 fills.
  std::filesystem::path rendezvous;                     // Where the ranks make their FileStore.
  std::optional<Meeting> meeting;     // In its place, if they are on several machines.
  std::string address = "127.0.0.1";  // This machine's, at which its ranks listen.
  std::filesystem::path checkpoint;   // Where rank 0 writes one when it is ordered to.
  int squeeze = 0;                    // How many times its micro-batches are halved.
  int rank = 0;
  int ranks = 1;
  Device device = Device::cpu;
  int card = 0;  // The CUDA device index, on a GPU.
  int threads = 1;
  Precision precision = Precision::fp32;  // The `precision` setting with `auto` settled.
  bool stock_ops = false;  // It is to use libtorch's own ops, and none of our GPU kernels.
};
EMOSWEEP_JSON(RankJob, task, inputs, output, rendezvous, meeting, address, checkpoint, squeeze,
              rank, ranks, device, card, threads, precision, stock_ops)

}  // namespace emosweep
