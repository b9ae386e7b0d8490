#pragma once

#include <string>
#include <vector>

#include "cli/flags/program.h"

namespace emosweep {
struct LendOptions;
}

namespace emosweep::cli {

struct CorpusOptions;

// Each adds the commands of one subject, with their flags.
void add_services(Program& program);
void add_workers(Program& program);
void add_slurm(Program& program);
void add_operations(Program& program);
void add_accounts(Program& program);
void add_datasets(Program& program);
void add_encoders(Program& program);
void add_sweeps(Program& program);
void add_reports(Program& program);
void add_jobs(Program& program);
void add_training(Program& program);
void add_trained_models(Program& program);
void add_training_benchmarks(Program& program, CLI::App& bench);
void add_worker_benchmarks(Program& program, CLI::App& bench);
void add_service_benchmarks(Program& program, CLI::App& bench);
void add_completion(Program& program);

// Flags that several subjects take.
void add_database(CLI::App& to, std::string& database);
void add_log_options(CLI::App& to);
void add_lend_options(CLI::App& to, LendOptions& lend, int fewest_slots);
void add_cache_option(CLI::App& to, LendOptions& lend);
void add_assignments(CLI::App& to, std::vector<std::string>& assignments);
// Returns the option `name`, which is the corpus's path.
CLI::Option* add_corpus(CLI::App& to, const char* name, CorpusOptions& corpus);

}  // namespace emosweep::cli
