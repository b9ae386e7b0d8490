#pragma once

#include <string>
#include <vector>

#include "common/files/http_client.h"
#include "common/job/predictions.h"

// How commands show the API's jobs.

namespace emosweep::cli {

// "job 7 (full, seed 2)"
std::string name_job(const Json& job);

// The settings whose values differ between train jobs of one variant.
std::vector<std::string> searched_settings(const Json& jobs);

// With a column for each split.
std::string metrics_table(const Json& metrics);

// One line, from a train job's `details`.
std::string describe_training(const Json& details);

// "3=0.61 0=0.39"
std::string list_windows(const std::vector<ChosenWindow>& windows);

std::string predictions_csv(const Json& rows);

// The job's last lines, indented.
std::string end_of_log(const HttpClient& api, const Json& job);

}  // namespace emosweep::cli
