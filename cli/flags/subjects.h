#pragma once

#include <string>
#include <vector>

#include "cli/flags/program.h"

namespace emosweep {
struct LendOptions;
}

namespace emosweep::cli {

struct CorpusOptions;
struct LocalOptions;
struct ServerPlace;

// Each adds the commands of one subject, with their flags.
void add_server(Program& program);
void add_workers(Program& program);
void add_slurm(Program& program);
void add_backups(Program& program);
void add_doctor(Program& program);
void add_accounts(Program& program);
void add_datasets(Program& program);
void add_encoders(Program& program);
void add_sweeps(Program& program);
void add_reports(Program& program);
void add_jobs(Program& program);
void add_training(Program& program);
void add_trained_models(Program& program);
void add_bench(Program& program);
void add_completion(Program& program);

// Flags that several subjects take.
void add_server_place(CLI::App& to, ServerPlace& server);
void add_log_options(CLI::App& to);
void add_slot_options(CLI::App& to, LendOptions& lend, int fewest_slots);
void add_lend_options(CLI::App& to, LendOptions& lend, int fewest_slots);
void add_cache_option(CLI::App& to, LendOptions& lend);
void add_assignments(CLI::App& to, std::vector<std::string>& assignments);
// Returns the option `name`, which is the corpus's path.
CLI::Option* add_corpus(CLI::App& to, const char* name, CorpusOptions& corpus);
// Returns --data.
CLI::Option* add_local_options(CLI::App& to, LocalOptions& options);

}  // namespace emosweep::cli
