#include "cli/flags/subjects.h"
#include "cli/jobs/commands.h"
#include "cli/sweeps/commands.h"

namespace emosweep::cli {

void add_assignments(CLI::App& to, std::vector<std::string>& assignments) {
  to.add_option("--set", assignments, "Change a setting, or a key such as seeds")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
}

void add_sweeps(Program& program) {
  auto& name = program.value<std::string>();
  auto& options = program.value<SubmitOptions>();
  auto& queue = program.command("submit", "Check a sweep file and queue its jobs",
                                [&](bool json) { submit(options, json); });
  queue.add_option("FILE", options.file, "YAML or JSON")->required();
  const char* help = "A sweep's id, or a name for the latest of that name";
  auto& more = program.command("extend", "Add seeds, values or variants, and run only what is new",
                               [&](bool json) { extend(name, options, json); });
  more.add_option("SWEEP", name, help)->required();
  more.add_option("FILE", options.file, "What to add, or the sweep's whole file with that in it");
  more.add_option("--seeds", options.seeds, "How many it is to have, or a list such as [7,8]");
  for (CLI::App* either : {&queue, &more}) {
    add_assignments(*either, options.assignments);
    either->add_flag("--dry-run", options.dry_run, "List the jobs and queue nothing");
    either->add_flag("--wait", options.wait, "Watch the sweep, then print its report");
  }

  program.command("sweeps", "List the sweeps", sweeps);
  program.command("jobs", "List a sweep's jobs", [&](bool json) { jobs(name, json); })
      .add_option("SWEEP", name, help)
      ->required();
  program.command("watch", "Follow a sweep until it ends", [&](bool json) { watch(name, json); })
      .add_option("SWEEP", name, help)
      ->required();
  for (const auto& [verb, what] : {std::pair{"cancel", "Cancel a sweep's unfinished jobs"},
                                   {"pause", "Stop a sweep's jobs, with checkpoints"},
                                   {"resume", "Go on with a paused sweep"},
                                   {"retry", "Queue a sweep's failed jobs again"}}) {
    program.command(verb, what, [&, verb](bool json) { change_sweep(verb, name, json); })
        .add_option("SWEEP", name, help)
        ->required();
  }
}

}  // namespace emosweep::cli
