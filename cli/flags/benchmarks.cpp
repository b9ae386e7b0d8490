#include "cli/commands/benchmarks.h"

#include "cli/flags/subjects.h"
#include "common/job/placement.h"

namespace emosweep::cli {

void add_service_benchmarks(Program& program, CLI::App& bench) {
  auto& name = program.value<std::string>();
  auto& prune = program.value<PruneOptions>();
  program.command(bench, "search", "Try the bayes search on six standard functions", bench_search);
  auto& replay = program.command(bench, "prune", "Replay hyperband over a finished sweep's curves",
                                 [&](bool json) { bench_prune(name, prune, json); });
  replay.option_defaults()->always_capture_default();
  replay.add_option("SWEEP", name, "Its first variant is replayed")->required();
  replay.add_option("--min-iter", prune.min_iter, "The first epoch to prune at");
  replay.add_option("--eta", prune.eta, "One in this many goes on");
  replay.add_option("--slots", prune.slots, "Jobs at a time")->check(CLI::Range(1, max_slots));
}

}  // namespace emosweep::cli
