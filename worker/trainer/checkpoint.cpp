#include "worker/trainer/checkpoint.h"

#include "common/base/file.h"
#include "models/layers/safetensors.h"

namespace emosweep {

EMOSWEEP_JSON(Scored, metrics, predictions)
EMOSWEEP_JSON(BestEpoch, epoch, validation)
EMOSWEEP_JSON(Position, epoch, batches_done, train_seconds, best)

namespace {

constexpr int format = 1;

void put_group(NamedTensors& file, const std::string& group, const NamedTensors& tensors) {
  for (const auto& [name, tensor] : tensors) {
    file[group + name] = tensor;
  }
}

NamedTensors take_group(const NamedTensors& file, const std::string& group) {
  NamedTensors tensors;
  for (const auto& [name, tensor] : file) {
    if (name.starts_with(group)) {
      tensors[name.substr(group.size())] = tensor;
    }
  }
  return tensors;
}

}  // namespace

void save_checkpoint(const std::filesystem::path& path, const Checkpoint& checkpoint) {
  const auto& [position, learner] = checkpoint;
  std::string state =
      dump_json({{"format", format}, {"position", position}, {"steps", learner.steps}});
  state.resize((state.size() / sizeof(float) + 1) * sizeof(float), ' ');  // Keeps the rest aligned.
  NamedTensors file{{"state", at::from_blob(state.data(), {std::ssize(state)}, at::kByte)},
                    {"loss", position.loss}};
  put_group(file, "weights/", learner.weights);
  put_group(file, "optimizer/", learner.optimizer);
  put_group(file, "best/", position.best ? position.best->weights : NamedTensors());
  // It counts only once the scheduler has synced its copy, so this one need not be.
  const ScratchFolder draft(path.parent_path());
  save_safetensors(draft / "checkpoint", file);
  std::filesystem::rename(draft / "checkpoint", path);
}

Checkpoint load_checkpoint(const std::filesystem::path& path) {
  const NamedTensors file = load_safetensors(path);
  const Tensor& text = file.at("state");
  const Json state = parse_json({static_cast<const char*>(text.const_data_ptr()), text.nbytes()});
  if (state.at("format") != format) {
    throw InputError("the checkpoint is of format {}, which needs a later emosweep",
                     dump_json(state["format"]));
  }
  Checkpoint checkpoint{
      state.at("position"),
      {state.at("steps"), take_group(file, "weights/"), take_group(file, "optimizer/")}};
  checkpoint.position.loss = file.at("loss");
  if (auto& best = checkpoint.position.best) {
    best->weights = take_group(file, "best/");
  }
  return checkpoint;
}

}  // namespace emosweep
