#include "cli/bench/commands.h"
#include "cli/flags/subjects.h"
#include "common/job/placement.h"
#include "common/spec/parameters.h"

namespace emosweep::cli {
namespace {

void add_speeds(Program& program, CLI::App& bench) {
  auto& options = program.value<SpeedOptions>();
  auto& steps = program.command(bench, "train", "Time training steps at the paper's size",
                                [&](bool json) { bench_train(options, json); });
  add_corpus(steps, "--data", options.data);
  steps.add_option("--like", options.like, "The preset, and without --data the dialogues' shape")
      ->capture_default_str()
      ->check(CLI::IsMember({"meld", "dailydialog", "iemocap"}));
  add_assignments(steps, options.assignments);
  auto& tuning = program.command(bench, "encoder", "Time steps of fine-tuning RoBERTa",
                                 [&](bool json) { bench_encoder(options, json); });
  add_local_options(tuning, options);
  const CLI::Range count(1, 100'000);
  steps.add_option("--steps", options.steps, "How many to time [two epochs]")->check(count);
  tuning.add_option("--steps", options.steps, "How many to time [20]")->check(count);
  auto& extract = program.command(bench, "extract", "Time the making of RoBERTa's features",
                                  [&](bool json) { bench_extract(options, json); });
  add_local_options(extract, options);
  extract.add_option("--dialogues", options.dialogues, "How many of the training split's")
      ->capture_default_str()
      ->check(count);
}

void add_gaps(Program& program, CLI::App& bench) {
  auto& lend = program.value<LendOptions>();
  auto& rounds = program.value(3);
  auto& gaps = program.command(bench, "gaps", "Time the waits before and between the demo's jobs",
                               [&](bool json) { bench_gaps(lend, rounds, json); });
  add_slot_options(gaps, lend, 1);
  gaps.add_option("--rounds", rounds, "Sweeps to time")
      ->capture_default_str()
      ->check(CLI::Range(1, 1000));
}

void add_loads(Program& program, CLI::App& bench) {
  struct Size {
    const char* flag;
    int LoadOptions::* member;
    int usual;
    int most;
    const char* help;
  };
  const auto add = [&](const char* name, const char* help, auto run,
                       std::initializer_list<Size> sizes) {
    auto& options = program.value<LoadOptions>();
    auto& command =
        program.command(bench, name, help, [&options, run](bool json) { run(options, json); });
    for (const Size& size : sizes) {
      command.add_option(size.flag, options.*size.member = size.usual, size.help)
          ->check(CLI::Range(1, size.most))
          ->capture_default_str();
    }
    command.add_option("--dir", options.folder,
                       "Keep the server's files here, not in a scratch folder under TMPDIR");
  };
  const auto workers = [](int usual) {
    return Size{"--workers", &LoadOptions::workers, usual, 10'000, "Simulated, of one slot each"};
  };
  const Size batch{"--batch", &LoadOptions::batch, 1000, 10'000, "Points in a report or request"};
  add("jobs", "Time empty jobs through a scheduler of its own", bench_jobs,
      {{"--jobs", &LoadOptions::jobs, 20'000, max_jobs, "That run"},
       {"--queued", &LoadOptions::queued, 100'000, max_jobs, "That wait behind them"},
       workers(1000)});
  add("metrics", "Time metric points from workers, and from MLflow's clients", bench_metrics,
      {{"--points", &LoadOptions::points, 2'000'000, 1'000'000'000, "By each of the two ways"},
       batch,
       workers(50),
       {"--clients", &LoadOptions::clients, 1, 100, "Of MLflow's, each with a run"}});
  add("reads", "Time a leaderboard and a long curve while points come in", bench_reads,
      {{"--jobs", &LoadOptions::jobs, 100'000, max_jobs, "That have finished"},
       {"--points", &LoadOptions::points, 1'000'000, 1'000'000'000, "In the curve"},
       {"--rate", &LoadOptions::rate, 150'000, 1'000'000'000, "Points a second meanwhile"},
       {"--requests", &LoadOptions::requests, 300, 1'000'000, "Of each kind"},
       batch,
       workers(200)});
  add("up", "Time a server's start and the listings, and weigh it when idle", bench_up,
      {{"--jobs", &LoadOptions::jobs, 100, max_jobs, "In each of 20 sweeps"},
       {"--requests", &LoadOptions::requests, 21, 1'000'000, "Runs of each listing"},
       workers(10)});
}

void add_searches(Program& program, CLI::App& bench) {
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

}  // namespace

void add_bench(Program& program) {
  auto& bench = program.group("bench", "Measure speed");
  add_speeds(program, bench);
  add_gaps(program, bench);
  add_loads(program, bench);
  add_searches(program, bench);
}

}  // namespace emosweep::cli
