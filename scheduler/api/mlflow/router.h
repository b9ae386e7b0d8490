#pragma once

#include <exception>

#include "scheduler/api/services.h"
#include "scheduler/http/http.h"

// MLflow's tracking API, as docs/mlflow.md describes it.

namespace emosweep::mlflow {

// Whether its path is one of MLflow's, served here or not.
bool is_addressed(const Request& request);

Endpoint route(const Services& services, const Request& head);

// A failure as MLflow's clients read it.
Json explain(int status, const std::exception& error);

}  // namespace emosweep::mlflow
