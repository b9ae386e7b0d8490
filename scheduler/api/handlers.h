#pragma once

#include <array>

#include "scheduler/api/call.h"

namespace emosweep {

// One for each file of handlers.
Handlers account_handlers();
Handlers catalogue_handlers();
Handlers dataset_handlers();
Handlers encoder_handlers();
Handlers file_handlers();
Handlers job_handlers();
Handlers leaderboard_handlers();
Handlers model_archive_handlers();
Handlers metrics_handlers();
Handlers prediction_handlers();
Handlers model_handlers();
Handlers recipe_handlers();
Handlers report_handlers();
Handlers session_handlers();
Handlers status_handlers();
Handlers submission_handlers();
Handlers sweep_handlers();
Handlers worker_handlers();

constexpr std::array handler_tables{
    account_handlers,       catalogue_handlers,  dataset_handlers, encoder_handlers,
    file_handlers,          job_handlers,        model_handlers,   leaderboard_handlers,
    model_archive_handlers, prediction_handlers, recipe_handlers,  report_handlers,
    session_handlers,       submission_handlers, sweep_handlers,   worker_handlers,
    metrics_handlers,       status_handlers,
};

}  // namespace emosweep
