#include "scheduler/api/mlflow/search.h"

#include "common/base/words.h"

namespace emosweep::mlflow {
namespace {

// What is made after the first page stays out of the later ones, which it would shift.
struct Place {
  std::int64_t offset = 0;
  std::optional<std::int64_t> newest;
};

Place read_token(std::string_view token) {
  if (token.empty()) {
    return {};
  }
  const std::size_t dash = token.find('-');
  const auto offset = parse_number<std::uint32_t>(token.substr(0, dash));
  const auto newest = parse_number<std::int64_t>(token.substr(dash + 1));
  if (dash == std::string_view::npos || !offset || !newest) {
    throw InputError("the page token {} is not one that a search gave", quote(token));
  }
  return {*offset, newest};
}

void add_view(const Message& message, const char* field, std::vector<Comparison>& scope) {
  const std::string view = message.any_text(field);
  if (view.empty() || view == "ACTIVE_ONLY" || view == "DELETED_ONLY") {
    scope.push_back(
        {{.key = "lifecycle_stage"}, "=", view == "DELETED_ONLY" ? "deleted" : "active"});
  } else if (view != "ALL") {
    throw InputError("'{}' must be ACTIVE_ONLY, DELETED_ONLY or ALL, not {}", field, quote(view));
  }
}

}  // namespace

Found search(const Call& call, Transaction& transaction, const Message& message, Searched searched,
             std::vector<Comparison> scope) {
  const bool is_of_runs = searched == Searched::runs;
  add_view(message, is_of_runs ? "run_view_type" : "view_type", scope);
  for (Comparison& comparison : parse_filter(message.any_text("filter", 1 << 20), searched)) {
    scope.push_back(std::move(comparison));
  }
  std::vector<Ordering> order = parse_order(message.texts("order_by"), searched);
  order.push_back({{.key = is_of_runs ? "start_time" : "creation_time", .is_number = true}, true});
  const std::int64_t size = message.integer("max_results", 1, 50'000).value_or(1000);
  Place place = read_token(message.any_text("page_token"));
  if (!place.newest) {
    place.newest = transaction.one(is_of_runs ? "newest_run" : "newest_experiment");
  }

  Found found{transaction.rows("mlflow_search", is_of_runs ? "mlflow_runs" : "mlflow_experiments",
                               call.caller.user, place.newest, scope, order, place.offset,
                               size + 1)};
  if (std::ssize(found.ids) > size) {
    found.ids.pop_back();
    found.next_page_token = fmt::format("{}-{}", place.offset + size, *place.newest);
  }
  return found;
}

}  // namespace emosweep::mlflow
