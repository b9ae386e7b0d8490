#include "scheduler/api/rest/router.h"

#include <algorithm>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/split.hpp>

#include "common/base/words.h"
#include "scheduler/api/access.h"
#include "scheduler/api/rest/handlers.h"
#include "scheduler/api/rest/openapi.h"

namespace emosweep {
namespace {

Response get_openapi(const Call& /*call*/) {
  return {openapi_document()};
}

Handlers all_handlers() {
  Handlers all{{"get_openapi", get_openapi}};
  for (const auto table : handler_tables) {
    all.merge(table());
  }
  return all;
}

struct Route {
  std::string method;
  std::vector<std::string> segments;  // "{...}" matches any.
  std::vector<std::string> parameters;
  std::vector<Role> roles;  // None, if it is public.
  Endpoint endpoint;        // But for its answer.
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
  Route route{.method = boost::to_upper_copy(method),
              .roles = operation.at("x-roles").get<std::vector<Role>>(),
              .handler = handlers.at(operation.at("operationId"))};
  boost::split(route.segments, path.substr(1), [](char letter) { return letter == '/'; });
  for (const Json& parameter : operation.value("parameters", Json::array())) {
    if (parameter.value("in", "") == "query") {
      route.parameters.push_back(parameter.at("name"));
    }
  }
  // Some clients send `{}` where there is nothing to say.
  route.endpoint.max_body_bytes = operation.value("x-max-bytes", std::uint64_t{1024});
  route.endpoint.name = operation.at("operationId").get_ref<const std::string&>();
  route.endpoint.streams = operation.value("x-streams", false);
  return route;
}

const Route& find_route(const std::vector<Route>& routes, const Request& request) {
  const std::string path = quote(fmt::format("/{}", fmt::join(request.segments, "/")));
  std::vector<std::string> allowed;
  for (const Route& route : routes) {
    if (route.has_path(request) && allowed.emplace_back(route.method) == request.method) {
      return route;
    }
  }
  if (!allowed.empty()) {
    HttpError error(405, "{} does not take {}", path, quote(request.method));
    error.headers["Allow"] = fmt::to_string(fmt::join(allowed, ", "));
    throw HttpError(std::move(error));
  }
  throw HttpError(404, "there is nothing at {}; /api/v1/openapi.json describes the API", path);
}

void check_parameters(const Route& route, const Request& request) {
  for (const auto& [name, value] : request.query) {
    if (!std::ranges::contains(route.parameters, name)) {
      throw InputError("unknown parameter {}; {}", quote(name), suggest(name, route.parameters));
    }
  }
}

}  // namespace

Router rest_router(const Services& services) {
  const Handlers handlers = all_handlers();
  std::vector<Route> routes;
  for (const auto& [path, operations] : openapi_document().at("paths").items()) {
    for (const auto& [method, operation] : operations.items()) {
      routes.push_back(read_route(path, method, operation, handlers));
    }
  }
  invariant(routes.size() == handlers.size(), "every handler is described");

  return [&services, routes](const Request& head) {
    const Route& route = find_route(routes, head);
    const Caller caller = route.roles.empty() ? Caller() : authorize(services, head, route.roles);
    check_parameters(route, head);
    Endpoint endpoint = route.endpoint;
    endpoint.answer = [&services, &route, caller](const Request& request) {
      return route.handler({services, request, route.subject(request), caller});
    };
    return endpoint;
  };
}

}  // namespace emosweep
