#include "scheduler/api/router.h"

#include "common/base/file.h"
#include "common/files/http_client.h"
#include "common/spec/field.h"
#include "scheduler/api/mlflow/router.h"
#include "scheduler/api/rest/router.h"
#include "scheduler/api/web_app.h"

namespace emosweep {
namespace {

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

// Every other path is one of the app's own routes.
Router with_web_app(Router api) {
  const auto serve = std::bind_front(serve_web_app, sibling_program("../share/emosweep/web"));
  return [api = std::move(api), serve](const Request& head) {
    const std::string first = head.segments.empty() ? "" : head.segments.front();
    const bool is_for_api = head.method != "GET" || first == "api" || first == "healthz" ||
                            first == "livez" || first == "metrics";
    return is_for_api ? api(head) : Endpoint{.answer = serve, .name = "web_app"};
  };
}

}  // namespace

Router make_router(const Services& services) {
  const Router rest = with_web_app(rest_router(services));
  const auto choose = [=, &services](const Request& head) {
    if (!mlflow::is_addressed(head)) {
      return rest(head);
    }
    Endpoint endpoint = mlflow::route(services, head);
    endpoint.name = "mlflow";
    return endpoint;
  };

  return [choose](const Request& head) {
    Endpoint endpoint = reporting_outages([&] { return choose(head); });
    endpoint.answer = [answer = std::move(endpoint.answer)](const Request& request) {
      return reporting_outages([&] { return answer(request); });
    };
    return endpoint;
  };
}

Json explain_error(const Request& request, int status, const std::exception& error) {
  if (mlflow::is_addressed(request)) {
    return mlflow::explain(status, error);
  }
  Json body{{"error", error.what()}};
  if (const auto* in_a_field = dynamic_cast<const FieldError*>(&error)) {
    body["field"] = in_a_field->path;
  }
  return body;
}

}  // namespace emosweep
