#include "common/base/words.h"
#include "scheduler/api/mlflow/handlers.h"
#include "scheduler/api/mlflow/search.h"

namespace emosweep::mlflow {
namespace {

constexpr std::size_t most_tags = 100;

std::vector<Json> describe_experiments(const Call& call, Transaction& transaction,
                                       const std::vector<Json>& ids) {
  std::vector<Json> experiments = transaction.rows("mlflow_experiments", call.caller.user, ids);
  for (Json& experiment : experiments) {
    experiment["tags"] = write_pairs(experiment.at("tags"));
  }
  return experiments;
}

// A null takes a tag away.
void change_tags(Transaction& transaction, const Json& id, const Json& tags) {
  if (transaction.one("experiment_tag", id, tags).size() > most_tags) {
    throw InputError("an experiment has at most {} tags", most_tags);
  }
}

Response create_experiment(const Call& call, const Message& message) {
  const std::string name = message.text("name", longest_value);
  check_name(name);
  if (!message.any_text("artifact_location").empty()) {
    throw InputError("an experiment takes no 'artifact_location': the scheduler keeps artifacts");
  }
  Transaction transaction = call.services.database.begin();
  if (transaction.one("sees_project", call.caller.user, name) == false) {
    throw HttpError(403, "the project {} is limited to its members", quote(name));
  }
  const auto id = transaction.find("experiment_insert", name);
  if (!id) {
    throw CodedError("RESOURCE_ALREADY_EXISTS", {400, "there is a project {}", quote(name)});
  }
  change_tags(transaction, *id, message.pairs("tags"));
  transaction.commit();
  return {Json{{"experiment_id", *id}}};
}

Response get_experiment(const Call& call, const Message& message) {
  Transaction transaction = call.services.database.begin();
  return {Json{{"experiment", find_experiment(call, transaction, message.text("experiment_id"))}}};
}

Response get_experiment_by_name(const Call& call, const Message& message) {
  const std::string name = message.text("experiment_name", longest_value);
  Transaction transaction = call.services.database.begin();
  const auto id = transaction.find("experiment_id", name, call.caller.user);
  if (!id) {
    throw HttpError(404, "there is no project {}", quote(name));
  }
  return {Json{{"experiment", find_experiment(call, transaction, *id)}}};
}

Response search_experiments(const Call& call, const Message& message) {
  Transaction transaction = call.services.database.begin();
  const Found found = search(call, transaction, message, Searched::experiments, {});
  Json page{{"experiments", describe_experiments(call, transaction, found.ids)}};
  if (!found.next_page_token.empty()) {
    page["next_page_token"] = found.next_page_token;
  }
  return {std::move(page)};
}

Response tag_experiment(const Call& call, const Message& message, const Json& value) {
  Transaction transaction = call.services.database.begin();
  const Json experiment = find_experiment(call, transaction, message.text("experiment_id"));
  change_tags(transaction, experiment.at("experiment_id"), {{message.text("key"), value}});
  transaction.commit();
  return {Json::object()};
}

Response set_experiment_tag(const Call& call, const Message& message) {
  return tag_experiment(call, message, message.any_text("value", 20'000));
}

Response delete_experiment_tag(const Call& call, const Message& message) {
  return tag_experiment(call, message, nullptr);
}

}  // namespace

Json find_experiment(const Call& call, Transaction& transaction, const std::string& id) {
  std::vector<Json> found =
      describe_experiments(call, transaction, std::vector(1, Json(parse_number<std::int64_t>(id))));
  if (found.empty()) {
    throw HttpError(404, "there is no experiment with the id {}", quote(id));
  }
  return std::move(found.front());
}

Operations experiment_operations() {
  return {{"experiments/create", {"POST", true, create_experiment}},
          {"experiments/get", {"GET", false, get_experiment}},
          {"experiments/get-by-name", {"GET", false, get_experiment_by_name}},
          {"experiments/search", {"POST", false, search_experiments}},
          {"experiments/set-experiment-tag", {"POST", true, set_experiment_tag}},
          {"experiments/delete-experiment-tag", {"POST", true, delete_experiment_tag}}};
}

}  // namespace emosweep::mlflow
