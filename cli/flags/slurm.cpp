#include "cli/flags/subjects.h"
#include "cli/slurm/commands.h"
#include "worker/agent/agent.h"

namespace emosweep::cli {

void add_slurm(Program& program) {
  auto& options = program.value<SlurmOptions>();
  auto& command =
      *program.root().add_subcommand("slurm", "Lend a Slurm cluster, from a login node");
  command.add_option("--max-allocations", options.max_allocations, "Running and pending together")
      ->required()
      ->check(CLI::Range(1, 10'000));
  command.add_option("--time", options.time, "Each one's time limit, as in 4:00:00")->required();
  command.add_option("SBATCH_ARGS", options.sbatch_arguments, "After --, as in --gpus 1 -c 8");
  command.add_option("--grace", options.grace_seconds, "Seconds left for checkpoints [up to 120]")
      ->check(CLI::Range(1, 65'535));
  command.add_option("--join", options.url, "The scheduler's address for the nodes [the login's]");
  command.add_option("--token-file", options.token_file, "A worker's token [an admin's makes one]");
  command.add_option("--dir", options.folder,
                     "Shared with the nodes [~/.local/state/emosweep/slurm/NAME]");
  command.add_option("--name", options.name, "Of the Slurm jobs")->capture_default_str();
  command.add_option("--idle", options.idle_seconds, "Seconds before an unused allocation goes")
      ->capture_default_str()
      ->check(CLI::Range(1.0, 1e9));
  command
      .add_option("--poll", options.poll_seconds, "Seconds between looks at the queue and Slurm")
      ->capture_default_str()
      ->check(CLI::Range(0.1, 3600.0));
  add_log_options(command);

  // They are checked here, and passed on as they were typed.
  auto& passed = *command.add_option_group("For the workers");
  auto& lend = program.value<LendOptions>();
  add_lend_options(passed, lend, 1);
  add_cache_option(passed, lend);
  passed.remove_option(passed.get_option("--advertise"));
  passed.add_option("--scratch", program.value<std::string>(), "A folder on each node [$TMPDIR]");

  command.callback([&] {
    for (const CLI::Option* option : passed.get_options()) {
      if (const std::string flag = option->get_name(); option->count() > 0) {
        options.worker_arguments.push_back((flag == "--scratch" ? "--dir" : flag) + "=" +
                                           option->results().back());
      }
    }
    slurm(options);
  });
}

}  // namespace emosweep::cli
