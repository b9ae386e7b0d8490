#include "cli/flags/subjects.h"
#include "cli/workers/commands.h"
#include "common/job/placement.h"

namespace emosweep::cli {

void add_slot_options(CLI::App& to, LendOptions& lend, int fewest_slots) {
  to.add_option("--slots", lend.slots, "Ranks at a time [one for each GPU, or for four cores]")
      ->check(CLI::Range(fewest_slots, max_slots));
  to.add_option("--device", lend.device, "What to lend")
      ->check(CLI::IsMember({"auto", "gpu", "cpu"}));
}

void add_lend_options(CLI::App& to, LendOptions& lend, int fewest_slots) {
  add_slot_options(to, lend, fewest_slots);
  to.add_option("--memory", lend.memory_gib, "GiB to lend, of the machine or of each GPU [all]")
      ->check(CLI::Range(0.1, 1e6));
  to.add_option("--advertise", lend.advertise,
                "This machine's IP address, to share jobs with others");
  to.option_defaults()->always_capture_default();
  to.add_option("--checkpoint", lend.checkpoint_seconds, "Seconds between a job's checkpoints")
      ->check(CLI::Range(0.1, 1e9));
  to.add_option("--hang", lend.hang_seconds, "Seconds before a silent trainer counts as hung")
      ->check(CLI::Range(1.0, 1e9));
}

void add_cache_option(CLI::App& to, LendOptions& lend) {
  to.add_option("--cache", lend.cache_gib, "GiB of files to keep")->check(CLI::Range(0.0, 1e6));
}

void add_workers(Program& program) {
  auto& agent = program.value<AgentOptions>();
  auto& token_file = program.value<std::string>();
  auto& name = program.value<std::string>();
  auto& undo = program.value<bool>();
  auto& lender = *program.root().add_subcommand("worker", "Lend this machine to a scheduler");
  lender.callback([&] { worker(agent, token_file); });
  lender.add_option("--join", agent.url, "The scheduler's address")->required();
  lender.add_option("--token-file", token_file, "A file that holds a token")->required();
  lender.add_option("--dir", agent.folder, "For its key and its cache [~/.cache/emosweep/HOST]");
  lender.add_option("--name", agent.name, "What it is listed as [this machine's name]");
  lender.add_flag("--temporary", agent.is_temporary,
                  "Keep nothing, and drop out of the list once gone; --dir is then $TMPDIR");
  lender.add_option("--idle", agent.idle_seconds, "Leave after so many seconds without a job")
      ->check(CLI::Range(0.1, 1e9));
  add_lend_options(lender, agent.lend, 1);
  add_cache_option(lender, agent.lend);
  add_log_options(lender);

  program.command("workers", "List the workers", workers);
  auto& empty = program.command("drain", "Give a worker no more jobs, and move its running ones",
                                [&](bool json) { drain(name, undo, json); });
  empty.add_option("WORKER", name, "Its id or name")->required();
  empty.add_flag("--undo", undo, "Give it jobs again");
}

}  // namespace emosweep::cli
