#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "scheduler/api/call.h"

namespace emosweep {

// By operationId.
using Handlers = std::map<std::string, Handler>;

// One for each file of handlers.
Handlers account_handlers();
Handlers catalogue_handlers();
Handlers dataset_handlers();
Handlers encoder_handlers();
Handlers file_handlers();
Handlers job_handlers();
Handlers job_spec_handlers();
Handlers leaderboard_handlers();
Handlers metrics_handlers();
Handlers model_archive_handlers();
Handlers model_handlers();
Handlers prediction_handlers();
Handlers report_handlers();
Handlers session_handlers();
Handlers status_handlers();
Handlers submission_handlers();
Handlers sweep_handlers();
Handlers worker_handlers();

constexpr std::array handler_tables{
    account_handlers, catalogue_handlers,     dataset_handlers,  encoder_handlers,
    file_handlers,    job_handlers,           job_spec_handlers, leaderboard_handlers,
    metrics_handlers, model_archive_handlers, model_handlers,    prediction_handlers,
    report_handlers,  session_handlers,       status_handlers,   submission_handlers,
    sweep_handlers,   worker_handlers,
};

// The rest is what several of those files use. What the caller does not see is not there for it.

// Throws 404 with the nearest name.
SweepId find_sweep(const Call& call, Transaction& transaction, const std::string& id_or_name);

// The call's subject. Also throws 403 unless the caller is its owner or an admin.
SweepId find_sweep_to_change(const Call& call, Transaction& transaction);

// Its description. Throws 404 with the nearest name.
Json find_dataset(const Call& call, Transaction& transaction, const std::string& name);

// Throws 404.
JobId find_job(const Call& call, Transaction& transaction, const std::string& id);

// The statement's row for the job with that id. Throws 404.
Json ask_of_job(const Call& call, Transaction& transaction, std::string_view statement,
                const std::string& id);

// Knowing a file's digest does not give the right to it. Throws InputError.
std::filesystem::path own_upload(const Call& call, const Digest& digest);

// The `card`, `files` and `warnings` of a job's model. Throws 404, 409 or 410 if it has none.
Json describe_model(const Call& call, Transaction& transaction, const std::string& id);

// Each with its state and its jobs. A temporary one that is away is left out.
std::vector<Json> describe_workers(const Call& call);

}  // namespace emosweep
