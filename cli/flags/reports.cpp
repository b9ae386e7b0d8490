#include "cli/flags/subjects.h"
#include "cli/reports/commands.h"

namespace emosweep::cli {

void add_reports(Program& program) {
  auto& names = program.value<std::vector<std::string>>();
  auto& format = program.value<std::string>("text");
  auto& shown = program.value<ReportOptions>();
  auto& paper = program.value<ReproduceOptions>();
  auto& table = program.command("report", "Compare the variants of one sweep or several",
                                [&](bool json) { report(names, json ? "json" : format, shown); });
  table.add_option("SWEEP", names, "Ids, or names for the latest of each")->required();
  table.add_option("--format", format, "Of the report")
      ->check(CLI::IsMember({"text", "md", "latex", "csv", "json"}));
  table
      .add_option("--show", shown.sections,
                  "Add classes, confusion, subsets, importance, compute or all")
      ->delimiter(',')
      ->allow_extra_args(false);
  table.add_option("--baseline", shown.baseline, "The variant to compare with [the first]");
  table.add_option("--metric", shown.metric, "The score to show [the one that was optimised]");
  table.add_option("--paper", shown.paper, "Write the papers' tables and figures to a folder")
      ->type_name("DIR");

  auto& rerun = program.command("reproduce", "Queue a paper's main result and all its ablations",
                                [&](bool json) { reproduce(paper, json); });
  rerun.add_option("PAPER", paper.paper, "emotionic or topk")->required();
  rerun.add_option("--dataset", paper.datasets, "Each gets a sweep")->required();
  rerun.add_option("--seeds", paper.seeds, "How many [5]");
  add_assignments(rerun, paper.assignments);
  rerun.add_flag("--dry-run", paper.dry_run, "Say what would run, and queue nothing");
}

}  // namespace emosweep::cli
