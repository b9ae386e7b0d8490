#include "cli/flags/subjects.h"
#include "cli/jobs/commands.h"

namespace emosweep::cli {

void add_jobs(Program& program) {
  auto& name = program.value<std::string>();
  auto& as_spec = program.value<bool>();
  auto& follow = program.value<bool>();
  auto& split = program.value<std::string>("test");
  const char* help = "A job's id";
  auto& one = program.command("show", "Describe a job and its result",
                              [&](bool json) { (as_spec ? show_spec : show)(name, json); });
  one.add_option("JOB", name, help)->required();
  one.add_flag("--spec", as_spec, "Print a sweep file that runs it again");
  auto& log =
      program.command("logs", "Print a job's log", [&](bool json) { logs(name, follow, json); });
  log.add_option("JOB", name, help)->required();
  log.add_flag("-f,--follow", follow, "Go on until the job ends");
  auto& labels = program.command("predictions", "Print a job's predictions as CSV",
                                 [&](bool json) { predictions(name, split, json); });
  labels.add_option("JOB", name, help)->required();
  labels.add_option("--split", split, "validation or test")->capture_default_str();
}

}  // namespace emosweep::cli
