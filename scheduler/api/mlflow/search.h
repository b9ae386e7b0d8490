#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "scheduler/api/call.h"
#include "scheduler/api/mlflow/filter.h"
#include "scheduler/api/mlflow/message.h"

namespace emosweep::mlflow {

// One page of what a search finds.
struct Found {
  std::vector<Json> ids;
  std::string next_page_token;  // Empty on the last.
};

// Among those of the caller's runs or experiments that meet `scope`, by the message's `filter`,
// `order_by`, `max_results` and `page_token`.
Found search(const Call& call, Transaction& transaction, const Message& message, Searched searched,
             std::vector<Comparison> scope);

}  // namespace emosweep::mlflow
