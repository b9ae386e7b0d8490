#include "scheduler/api/mlflow/router.h"

#include "common/base/words.h"
#include "scheduler/api/access.h"
#include "scheduler/api/mlflow/handlers.h"

namespace emosweep::mlflow {
namespace {

constexpr std::uint64_t max_message_bytes = 4 << 20;

const Operation& find_operation(const std::string& path, const std::string& method) {
  static const Operations operations = [] {
    Operations all = experiment_operations();
    all.merge(logging_operations());
    all.merge(reading_operations());
    return all;
  }();
  constexpr std::string_view root = "/api/2.0/mlflow/";
  const auto found = operations.find(path.starts_with(root) ? path.substr(root.size()) : "");
  if (found == operations.end()) {
    throw CodedError(
        "ENDPOINT_NOT_FOUND",
        {404, "emosweep does not serve {}; it tracks experiments, runs and their artifacts{}",
         quote(path),
         !path.contains("model")
             ? ""
             : ". To keep a model, save it to a folder and pass that to mlflow.log_artifacts"});
  }
  if (found->second.method != method) {
    throw HttpError(405, "{} takes {}, not {}", quote(path), found->second.method, quote(method));
  }
  return found->second;
}

Caller admit(const Services& services, const Request& head, bool writes) {
  return writes ? authorize(services, head, {Role::member, Role::admin})
                : authorize(services, head, {Role::viewer, Role::member, Role::admin});
}

Json read_fields(const Request& request) {
  if (request.method != "GET") {
    return parse_json(request.body);
  }
  Json fields = Json::object();
  for (const auto& [name, value] : request.query) {
    fields[name] = value;
  }
  return fields;
}

std::string_view usual_code(int status) {
  switch (status) {
    case 401:
      return "UNAUTHENTICATED";
    case 403:
      return "PERMISSION_DENIED";
    case 404:
      return "RESOURCE_DOES_NOT_EXIST";
    case 503:
      return "TEMPORARILY_UNAVAILABLE";
    default:
      return status < 500 ? "INVALID_PARAMETER_VALUE" : "INTERNAL_ERROR";
  }
}

}  // namespace

bool is_addressed(const Request& request) {
  const std::vector<std::string>& path = request.segments;
  return path.size() > 1 && path[0] == "api" && (path[1] == "2.0" || path[1] == "3.0");
}

Endpoint route(const Services& services, const Request& head) {
  const std::string path = fmt::format("/{}", fmt::join(head.segments, "/"));
  if (const std::string root = "/api/2.0/mlflow-artifacts/artifacts/";
      (path + "/").starts_with(root)) {
    return route_artifacts({services, head, path.substr(std::min(root.size(), path.size())),
                            admit(services, head, head.method != "GET")});
  }
  const Operation& operation = find_operation(path, head.method);
  const Caller caller = admit(services, head, operation.writes);
  return {.max_body_bytes = max_message_bytes,
          .answer = [&services, &operation, caller](const Request& request) {
            const Json fields = read_fields(request);
            return operation.answer({services, request, "", caller}, Message(fields));
          }};
}

Json explain(int status, const std::exception& error) {
  const auto* coded = dynamic_cast<const CodedError*>(&error);
  const char* advice = status == 401 ? "; set MLFLOW_TRACKING_TOKEN to one of emosweep's" : "";
  return {{"error_code", coded != nullptr ? coded->code : usual_code(status)},
          {"message", fmt::format("{}{}", error.what(), advice)}};
}

}  // namespace emosweep::mlflow
