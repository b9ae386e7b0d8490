#include "cli/training/this_machine.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "cli/output.h"
#include "cli/progress_line.h"
#include "common/base/file.h"
#include "common/base/overloaded.h"
#include "worker/agent/slots.h"
#include "worker/agent/trainers.h"

namespace emosweep::cli {

ThisMachine::ThisMachine(std::optional<Device> device, int ranks, std::stop_token stop)
    : ranks_(ranks), stop_(std::move(stop)) {
  const Hardware hardware = ask_for_hardware();
  capacity_ = divide_machine(hardware, usable_cores(), usable_memory_mib(), device, ranks);
  if (capacity_.units < ranks) {
    throw InputError("{} ranks need a GPU each, and this machine has {}", ranks, capacity_.units);
  }
  if (const auto why = explain_unused_gpu(hardware); why && !device) {
    print_warnings({"the GPU is not used: " + why->text()});
  }
  if (const auto doubt = capacity_.device == Device::gpu ? check_gpu_kernels() : std::nullopt) {
    print_warnings({*doubt});
    stock_ops_ = true;
  }
}

Succeeded ThisMachine::run(RankJob job, bool quiet) const {
  const ScratchFolder meeting;
  job.rendezvous = meeting / "rendezvous";
  job.ranks = ranks_;
  job.device = capacity_.device;
  job.stock_ops = job.stock_ops || stock_ops_;
  job.threads = std::max(1, usable_cores() / ranks_);
  std::vector<int> cards(ranks_);
  std::ranges::iota(cards, 0);

  const std::string kind(name_of(job.task.kind));
  const Stopwatch stopwatch;
  ProgressLine line;
  const auto on_progress = [&](Progressed done) {
    if (line.is_terminal() && done.fraction > 0) {
      const double left = stopwatch.seconds() * (1 - done.fraction) / done.fraction;
      line.show(done.fraction, kind, fmt::format("; about {} left", duration(left)));
    }
  };
  const auto on_line = [&](std::string_view text) {
    if (!quiet) {
      line.clear();
      print_remark(text);
    }
  };
  return std::visit(Overloaded{[](const Succeeded& result) { return result; },
                               [&]<typename End>(const End& end) -> Succeeded {
                                 throw Error("the {} job {}: {}", kind, End::tag, end.reason);
                               }},
                    run_trainers(job, cards, {on_progress, on_line}, stop_).value());
}

}  // namespace emosweep::cli
