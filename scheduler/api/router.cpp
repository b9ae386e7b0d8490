#include "scheduler/api/router.h"

#include <algorithm>

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/split.hpp>

#include "common/base/words.h"
#include "common/files/http_client.h"
#include "scheduler/api/call.h"
#include "scheduler/api/openapi.h"

namespace emosweep {
namespace {

Response get_health(const Call& call) {
  return {Json{{"ready", call.services.database.begin().one("ping")}}};
}

Response get_openapi(const Call& /*call*/) {
  return {openapi_document()};
}

const Handlers own_handlers{
    {"get_health", get_health},
    {"get_openapi", get_openapi},
    {"get_caller", get_caller},
    {"list_users", list_users},
    {"add_user", add_user},
    {"remove_user", remove_user},
    {"list_tokens", list_tokens},
    {"add_token", add_token},
    {"revoke_token", revoke_token},
    {"list_projects", list_projects},
    {"limit_project", limit_project},
    {"open_project", open_project},
    {"pause_sweep", pause_sweep},
    {"resume_sweep", resume_sweep},
    {"retry_sweep", retry_sweep},
    {"list_workers", list_workers},
    {"drain_worker", drain_worker},
    {"put_file", put_file},
    {"get_file", get_file},
    {"add_dataset", add_dataset},
    {"upload_dataset", upload_dataset},
    {"get_dataset", get_dataset},
    {"remove_dataset", remove_dataset},
    {"list_datasets", list_datasets},
    {"add_encoder", add_encoder},
    {"list_encoders", list_encoders},
    {"list_sweeps", list_sweeps},
    {"get_sweep", get_sweep},
    {"cancel_sweep", cancel_sweep},
    {"list_jobs", list_jobs},
    {"get_job", get_job},
    {"get_log", get_log},
    {"get_curves", get_curves},
    {"get_predictions", get_predictions},
    {"get_job_model", get_job_model},
    {"get_sweep_model", get_sweep_model},
    {"get_assignment", get_assignment},
    {"join_worker", join_worker},
};

struct Route {
  std::string method;
  std::vector<std::string> segments;  // "{...}" matches any.
  std::vector<std::string> parameters;
  std::vector<Role> roles;  // None, if it is public.
  Endpoint body;
  Handler handler = nullptr;

  bool has_path(const Request& request) const {
    return std::ranges::equal(segments, request.segments, [](const auto& own, const auto& given) {
      return own.starts_with('{') || own == given;
    });
  }

  std::string subject(const Request& request) const {
    const auto variable = std::ranges::find(segments, '{', [](const auto& own) { return own[0]; });
    return variable == segments.end() ? "" : request.segments[variable - segments.begin()];
  }
};

Route read_route(const std::string& path, const std::string& method, const Json& operation,
                 const Handlers& handlers) {
  Route route{.method = method,
              .roles = operation.at("x-roles").get<std::vector<Role>>(),
              .handler = handlers.at(operation.at("operationId"))};
  boost::split(route.segments, path.substr(1), [](char letter) { return letter == '/'; });
  for (const Json& parameter : operation.value("parameters", Json::array())) {
    if (parameter.value("in", "") == "query") {
      route.parameters.push_back(parameter.at("name"));
    }
  }
  // Some clients send `{}` where there is nothing to say.
  route.body.max_body_bytes = operation.value("x-max-bytes", std::uint64_t{1024});
  route.body.streams = operation.value("x-streams", false);
  return route;
}

const Route& find_route(const std::vector<Route>& routes, const Request& request) {
  const std::string path = quote(fmt::format("/{}", fmt::join(request.segments, "/")));
  bool path_exists = false;
  for (const Route& route : routes) {
    if (route.has_path(request) && boost::iequals(route.method, request.method)) {
      return route;
    }
    path_exists = path_exists || route.has_path(request);
  }
  if (path_exists) {
    throw HttpError(405, "{} does not take {}", path, quote(request.method));
  }
  throw HttpError(404, "there is nothing at {}; /api/v1/openapi.json describes the API", path);
}

Caller identify(Database& database, const Request& request) {
  constexpr std::string_view scheme = "Bearer ";
  const std::string credentials = request.header("authorization").value_or("");
  if (boost::istarts_with(credentials, scheme)) {
    const Digest digest = Digest::of(credentials.substr(scheme.size()));
    if (const auto caller = database.begin().find("token_caller", digest)) {
      return *caller;
    }
  }
  throw HttpError(401, "the request has no valid token");
}

void check_role(const Route& route, const Caller& caller) {
  if (!route.roles.empty() && std::ranges::count(route.roles, caller.role) == 0) {
    throw HttpError(403, "the token has the role {}, and this needs {}", name_of(caller.role),
                    fmt::join(Json(route.roles).get<std::vector<std::string>>(), " or "));
  }
}

void check_parameters(const Route& route, const Request& request) {
  for (const auto& [name, value] : request.query) {
    if (std::ranges::count(route.parameters, name) == 0) {
      throw InputError("unknown parameter {}; {}", quote(name), suggest(name, route.parameters));
    }
  }
}

// A client may try again after 503.
auto reporting_outages(const auto& work) {
  try {
    return work();
  } catch (const DatabaseUnavailable& error) {
    throw HttpError(503, "{}", error.what());
  } catch (const Unavailable& error) {
    throw HttpError(503, "{}", error.what());
  }
}

}  // namespace

Router make_router(const Services& services) {
  Handlers handlers = own_handlers;
  handlers.merge(report_handlers());
  handlers.merge(submission_handlers());
  std::vector<Route> routes;
  for (const auto& [path, operations] : openapi_document().at("paths").items()) {
    for (const auto& [method, operation] : operations.items()) {
      routes.push_back(read_route(path, method, operation, handlers));
    }
  }
  invariant(routes.size() == handlers.size(), "every handler is described");

  return [&services, routes](const Request& head) {
    const Route& route = find_route(routes, head);
    const Caller caller =
        route.roles.empty() ? Caller()
                            : reporting_outages([&] { return identify(services.database, head); });
    check_role(route, caller);
    check_parameters(route, head);
    Endpoint endpoint = route.body;
    endpoint.answer = [&services, &route, caller](const Request& request) {
      return reporting_outages(
          [&] { return route.handler({services, request, route.subject(request), caller}); });
    };
    return endpoint;
  };
}

}  // namespace emosweep
