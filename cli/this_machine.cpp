#include "cli/this_machine.h"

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
    : capacity_(
          divide_machine(ask_for_hardware(), usable_cores(), usable_memory_mib(), device, ranks)),
      ranks_(ranks),
      stop_(std::move(stop)) {
  if (capacity_.units < ranks) {
    throw InputError("{} ranks need a GPU each, and this machine has {}", ranks, capacity_.units);
  }
}

Succeeded ThisMachine::run(RankJob job, bool quiet) const {
  const ScratchFolder meeting;
  job.rendezvous = meeting / "rendezvous";
  job.ranks = ranks_;
  job.device = capacity_.device;
  job.threads = std::max(1, usable_cores() / ranks_);
  std::vector<int> cards(ranks_);
  std::iota(cards.begin(), cards.end(), 0);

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
