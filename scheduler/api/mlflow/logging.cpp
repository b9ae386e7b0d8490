#include <functional>

#include "scheduler/api/mlflow/handlers.h"
#include "scheduler/api/mlflow/held_run.h"
#include "scheduler/store/points.h"

namespace emosweep::mlflow {
namespace {

constexpr std::size_t most_points = 10'000;
constexpr std::int64_t last_time = 253'402'300'799'999;  // The end of the year 9999.

using Change = std::function<void(Run&, Transaction&)>;

Response change_run(const Call& call, const Message& message, const Change& change,
                    HeldRun::Purpose purpose = HeldRun::Purpose::write) {
  Transaction transaction = call.services.database.begin();
  HeldRun held(call, transaction, message.run_id(), purpose);
  change(held.run, transaction);
  held.save();
  transaction.commit();
  return {Json::object()};
}

void log_metrics(const std::vector<Message>& metrics, Run& run, Transaction& transaction) {
  if (metrics.size() > most_points) {
    throw InputError("a batch has at most {} metrics, not {}", most_points, metrics.size());
  }
  NewPoints points;
  for (const Message& metric : metrics) {
    const std::string key = metric.text("key");
    const Point point = read_point(metric);
    run.log_metric(key, point);
    points.add({run.id, 1}, key, {point.step, point.timestamp, point.value});
  }
  transaction.rows("plan_by_key");
  points.store(transaction);
}

void set_tags(const Message& message, Run& run) {
  for (const auto& [key, value] : message.pairs("tags")) {
    run.set_tag(key, value);
  }
  run.set_tag("mlflow.runName", message.any_text("run_name"));
}

Response create_run(const Call& call, const Message& message) {
  Transaction transaction = call.services.database.begin();
  const Json experiment = find_experiment(
      call, transaction, message.has("experiment_id") ? message.text("experiment_id") : "0");
  const std::string id =
      transaction.one("run_insert", experiment.at("experiment_id"), call.caller.user,
                      message.integer("start_time", 0, last_time));
  HeldRun held(call, transaction, id);
  held.run.name = "run-" + id;
  set_tags(message, held.run);
  held.save();
  Json answer{{"run", describe_run(find_run(call, transaction, id))}};
  transaction.commit();
  return {std::move(answer)};
}

Response update_run(const Call& call, const Message& message) {
  change_run(call, message, [&](Run& run, Transaction&) {
    if (message.has("status")) {
      run.status = parse_enum<Status>(message.text("status"));
    }
    if (const auto end_time = message.integer("end_time", 0, last_time)) {
      run.end_time = end_time;
    }
    set_tags(message, run);
  });
  Transaction transaction = call.services.database.begin();
  const Json run = describe_run(find_run(call, transaction, message.run_id()));
  return {Json{{"run_info", run.at("info")}}};
}

template <bool is_deleted>
Response set_deleted(const Call& call, const Message& message) {
  return change_run(
      call, message, [](Run& run, Transaction&) { run.is_deleted = is_deleted; },
      HeldRun::Purpose::delete_or_restore);
}

Response log_batch(const Call& call, const Message& message) {
  return change_run(call, message, [&](Run& run, Transaction& transaction) {
    for (const Message& param : message.messages("params")) {
      run.log_param(param.text("key"), param.any_text("value"));
    }
    set_tags(message, run);
    log_metrics(message.messages("metrics"), run, transaction);
  });
}

Response log_metric(const Call& call, const Message& message) {
  return change_run(call, message, [&](Run& run, Transaction& transaction) {
    log_metrics({message}, run, transaction);
  });
}

Response log_parameter(const Call& call, const Message& message) {
  return change_run(call, message, [&](Run& run, Transaction&) {
    run.log_param(message.text("key"), message.any_text("value"));
  });
}

Response log_inputs(const Call& call, const Message& message) {
  return change_run(call, message, [&](Run& run, Transaction&) {
    if (!message.messages("models").empty()) {
      throw InputError("a run's inputs are datasets: emosweep keeps no logged models");
    }
    for (const Message& input : message.messages("datasets")) {
      run.log_input(input);
    }
  });
}

Response set_tag(const Call& call, const Message& message) {
  return change_run(call, message, [&](Run& run, Transaction&) {
    run.set_tag(message.text("key"), message.any_text("value"));
  });
}

Response delete_tag(const Call& call, const Message& message) {
  return change_run(call, message,
                    [&](Run& run, Transaction&) { run.tags.erase(message.text("key")); });
}

}  // namespace

Operations logging_operations() {
  return {{"runs/create", {"POST", true, create_run}},
          {"runs/update", {"POST", true, update_run}},
          {"runs/delete", {"POST", true, set_deleted<true>}},
          {"runs/restore", {"POST", true, set_deleted<false>}},
          {"runs/log-batch", {"POST", true, log_batch}},
          {"runs/log-metric", {"POST", true, log_metric}},
          {"runs/log-parameter", {"POST", true, log_parameter}},
          {"runs/log-inputs", {"POST", true, log_inputs}},
          {"runs/set-tag", {"POST", true, set_tag}},
          {"runs/delete-tag", {"POST", true, delete_tag}}};
}

}  // namespace emosweep::mlflow
