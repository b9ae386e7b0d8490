#include "cli/local_run.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "cli/output.h"
#include "common/base/overloaded.h"
#include "common/files/digest.h"
#include "worker/agent/slots.h"
#include "worker/agent/trainers.h"

namespace emosweep::cli {

namespace fs = std::filesystem;

LocalRun::LocalRun(const SweepFile& file, const std::optional<Dataset>& dataset,
                   std::stop_token stop)
    : stop_(std::move(stop)), cards_(file.ranks) {
  const auto encoder_width = [&](const std::string& name) {
    return encoders_.try_emplace(name, name, stop_).first->second.width();
  };
  plan_ =
      plan_sweep(file, {dataset && dataset->neutral,
                        dataset ? dataset->usual_metric : Dataset().usual_metric, encoder_width});
  print_warnings(plan_.warnings);

  const Capacity capacity =
      divide_machine(ask_for_hardware(), usable_cores(), file.device, file.ranks);
  if (capacity.units < file.ranks) {
    throw InputError("{} ranks need a GPU each, and this machine has {}", file.ranks,
                     capacity.units);
  }
  std::iota(cards_.begin(), cards_.end(), 0);
  job_.device = capacity.device;
  job_.threads = std::max(1, usable_cores() / file.ranks);
  job_.precision = plan_.precision.value_or(capacity.bf16 ? Precision::bf16 : Precision::fp32);
  if (dataset) {
    write_file(job_.inputs[file_name::dataset] = folder_ / file_name::dataset,
               serialize_dataset(*dataset));
  }
}

void LocalRun::encode(const Config& config) {
  const Task task{JobKind::encode, "", plan_.encodings.at(config.encoding)};
  fs::path& features = job_.inputs[file_name::features] = folder_ / file_name::features;
  if (const auto found = encoders_.find(task.settings.text("encoder.name"));
      found != encoders_.end()) {
    const Json recipe{Digest::of_file(job_.inputs.at(file_name::dataset)), task.settings,
                      found->second.revision(), job_.precision};
    features = user_folder("XDG_CACHE_HOME", ".cache") / "emosweep/features" /
               Digest::of(dump_json(recipe)).hex();
    if (fs::exists(features)) {
      return;
    }
    for (const char* name : file_name::encoder) {
      job_.inputs[name] = found->second.file(name);
    }
  }
  const ScratchFolder output(features.parent_path());
  print_warnings(run(task, output.path()).warnings);
  fs::permissions(output / file_name::features, fs::perms::owner_read);
  move_durably(output / file_name::features, features);
}

Succeeded LocalRun::run(const Task& task, const fs::path& output) const {
  const ScratchFolder meeting(folder_.path());
  RankJob job = job_;
  job.task = task;
  job.output = output;
  job.rendezvous = meeting / "rendezvous";
  const TrainerListener listener{[](const Progressed&) {}, [](const Measured&) {}, print_remark};
  return std::visit(Overloaded{[](const Succeeded& result) { return result; },
                               [&]<typename End>(const End& end) -> Succeeded {
                                 throw Error("the {} job {}: {}", name_of(task.kind), End::tag,
                                             end.reason);
                               }},
                    run_trainers(job, cards_, listener, stop_));
}

}  // namespace emosweep::cli
