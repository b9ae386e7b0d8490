#pragma once

#include <array>

#include "scheduler/api/call.h"

namespace emosweep {

// One for each file of handlers.
Handlers account_handlers();
Handlers dataset_handlers();
Handlers file_handlers();
Handlers job_handlers();
Handlers report_handlers();
Handlers submission_handlers();
Handlers sweep_handlers();
Handlers worker_handlers();

constexpr std::array handler_tables{
    account_handlers, dataset_handlers,    file_handlers,  job_handlers,
    report_handlers,  submission_handlers, sweep_handlers, worker_handlers,
};

}  // namespace emosweep
