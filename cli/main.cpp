#include <cstdio>
#include <cstring>
#include <exception>

#include "cli/flags/subjects.h"
#include "cli/output.h"
#include "common/base/error.h"

namespace emosweep::cli {
namespace {

// In the order of --help.
void add_commands(Program& program) {
  add_server(program);
  add_workers(program);
  add_slurm(program);
  add_backups(program);
  add_doctor(program);
  add_accounts(program);
  add_datasets(program);
  add_encoders(program);
  add_sweeps(program);
  add_reports(program);
  add_jobs(program);
  add_training(program);
  add_trained_models(program);
  add_bench(program);
  add_completion(program);
}

}  // namespace
}  // namespace emosweep::cli

int main(int argc, char** argv) {
  using namespace emosweep;
  try {
    cli::Program program;
    cli::add_commands(program);
    program.run(argc, argv);
    if (std::fflush(stdout) != 0) {
      throw Error("cannot write the output: {}", std::strerror(errno));
    }
    return 0;
  } catch (const std::exception& error) {
    cli::print_error(error.what());
    return dynamic_cast<const InputError*>(&error) != nullptr ? 2 : 1;
  }
}
