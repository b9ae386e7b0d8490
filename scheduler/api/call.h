#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "scheduler/api/http.h"
#include "scheduler/api/services.h"

namespace emosweep {

// A request that has been matched to an operation of openapi.yaml. What reads it throws InputError
// for a value of the wrong form.
struct Call {
  const Services& services;
  const Request& request;
  std::string subject;  // The path's one variable segment, if it has one.

  std::optional<std::string> text(const std::string& parameter) const;
  std::vector<std::string> texts(const std::string& parameter) const;
  std::optional<std::int64_t> count(const std::string& parameter) const;
  bool flag(const std::string& parameter) const;

  template <typename T>
  T body() const {
    try {
      return parse_json(request.body).get<T>();
    } catch (const Json::exception& error) {
      throw InputError("the body does not fit the request: {}", error.what());
    }
  }
};

// Throws 404 with the nearest name.
SweepId find_sweep(Transaction& transaction, const std::string& id_or_name);

// Its description. Throws 404 with the nearest name.
Json find_dataset(Transaction& transaction, const std::string& name);

// The statement's row for the job with that id. Throws 404.
Json ask_of_job(Transaction& transaction, std::string_view statement, const std::string& id);

// The sweep's table of variants.
Json make_report(Transaction& transaction, SweepId id);

// One for each operationId.
Response put_file(const Call& call);
Response get_file(const Call& call);
Response add_dataset(const Call& call);
Response upload_dataset(const Call& call);
Response get_dataset(const Call& call);
Response remove_dataset(const Call& call);
Response list_datasets(const Call& call);
Response add_encoder(const Call& call);
Response list_encoders(const Call& call);
Response submit_sweep(const Call& call);
Response list_sweeps(const Call& call);
Response get_sweep(const Call& call);
Response cancel_sweep(const Call& call);
Response get_report(const Call& call);
Response list_jobs(const Call& call);
Response get_job(const Call& call);
Response get_log(const Call& call);
Response get_curves(const Call& call);
Response get_predictions(const Call& call);
Response get_job_model(const Call& call);
Response get_sweep_model(const Call& call);
Response get_assignment(const Call& call);
Response join_worker(const Call& call);

}  // namespace emosweep
