#pragma once

#include <map>
#include <string>

#include "scheduler/api/call.h"
#include "scheduler/api/mlflow/message.h"

namespace emosweep::mlflow {

// A refusal whose `error_code` its status does not imply.
class CodedError : public HttpError {
 public:
  CodedError(std::string_view its_code, HttpError error)
      : HttpError(std::move(error)), code(its_code) {}

  std::string_view code;
};

struct Operation {
  std::string_view method;
  bool writes = false;
  Response (*answer)(const Call&, const Message&) = nullptr;
};

// By their paths under /api/2.0/mlflow/.
using Operations = std::map<std::string_view, Operation>;
Operations experiment_operations();
Operations logging_operations();
Operations reading_operations();

// For what is under /api/2.0/mlflow-artifacts/artifacts. The call's subject is the rest of the
// path.
Endpoint route_artifacts(const Call& head);

// As MLflow has it. Throws 404.
Json find_experiment(const Call& call, Transaction& transaction, const std::string& id);

// Its row of `mlflow_runs`, whether it was logged or is a job of ours. Throws 404.
Json find_run(const Call& call, Transaction& transaction, const std::string& id);

// Such a row as MLflow has it.
Json describe_run(const Json& row);

}  // namespace emosweep::mlflow
