#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/corpus/options.h"
#include "scheduler/daemon/scheduler.h"
#include "worker/agent/agent.h"

// One function for each command. Results go to standard output, as JSON if asked, and all else to
// standard error. They throw InputError for refused input and anything else if the work failed.

namespace emosweep::cli {

struct CorpusOptions {
  std::string path;
  ReadOptions reading;
};

struct FetchOptions {
  std::string corpus;
  std::optional<std::string> from;  // A mirror.
  std::optional<std::string> out;
};

struct SubmitOptions {
  std::string file;
  std::vector<std::string> assignments;
  std::optional<std::string> seeds;
  bool dry_run = false;
  bool wait = false;
};

struct PruneOptions {
  int min_iter = 3;
  double eta = 3;
  int slots = 1;
};

struct ReportOptions {
  std::vector<std::string> sections;  // To show besides the table.
  std::optional<std::string> baseline;
  std::optional<std::string> metric;
  std::optional<std::string> paper;  // A folder.
};

struct ReproduceOptions {
  std::string paper;
  std::vector<std::string> datasets;
  std::optional<int> seeds;
  std::vector<std::string> assignments;
  bool dry_run = false;
};

struct TrainOptions {
  std::string file;
  std::vector<std::string> assignments;
  CorpusOptions data;
  std::optional<std::string> variant;
  std::optional<std::string> out;
  std::optional<std::string> encoder;
  int steps = 20;  // For `bench encoder`.
};

void up(SchedulerOptions options, const LendOptions& lend, bool json);
void scheduler(const SchedulerOptions& options, bool json);
void worker(const std::string& url, const std::string& token_file,
            const std::optional<std::string>& folder, const LendOptions& lend);

void workers(bool json);
void drain(const std::string& worker, bool undo, bool json);

// Reads the token from standard input unless the address is a sign-in link.
void login(const std::string& address, bool json);
void user_add(const std::string& name, const std::string& role, bool json);
void user_ls(bool json);
void user_rm(const std::string& name, bool json);
void token_create(const std::string& name, bool for_worker, bool json);
void token_ls(bool json);
void token_revoke(const std::string& id, bool json);
void project_limit(const std::string& name, const std::vector<std::string>& members, bool json);
void project_open(const std::string& name, bool json);
void project_ls(bool json);

void dataset_inspect(const CorpusOptions& corpus, bool json);
void dataset_add(const std::string& name, const CorpusOptions& corpus,
                 const std::optional<std::string>& project, bool json);
void dataset_fetch(const FetchOptions& options, bool json);
void dataset_ls(bool json);
void dataset_rm(const std::string& name, bool is_confirmed, bool json);

void encoder_add(const std::string& name, const std::string& folder, bool json);
void encoder_ls(bool json);

void submit(const SubmitOptions& options, bool json);
// The file may be left out.
void extend(const std::string& sweep, const SubmitOptions& options, bool json);
void sweeps(bool json);
// `verb` is cancel, pause, resume or retry.
void change_sweep(const std::string& verb, const std::string& sweep, bool json);
void watch(const std::string& sweep, bool json);

void report(const std::vector<std::string>& sweeps, const std::string& format,
            const ReportOptions& options = {});
void reproduce(const ReproduceOptions& options, bool json);

void jobs(const std::string& sweep, bool json);
void show(const std::string& job, bool json);
void show_spec(const std::string& job, bool json);
void logs(const std::string& job, bool follow, bool json);
void predictions(const std::string& job, const std::string& split, bool json);

void train(const TrainOptions& options, bool json);
void bench_train(const TrainOptions& options, bool json);
void bench_encoder(const TrainOptions& options, bool json);
void bench_search(bool json);
void bench_prune(const std::string& sweep, const PruneOptions& options, bool json);

void export_model(const std::string& job_or_sweep, const std::string& folder, bool json);
// Reads standard input if the path is empty or "-".
void predict(const std::string& folder, const CorpusOptions& input, bool json);

}  // namespace emosweep::cli
