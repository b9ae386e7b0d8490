#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "scheduler/api/caller.h"
#include "scheduler/api/http.h"
#include "scheduler/api/services.h"

namespace emosweep {

// A request that has been matched to an operation of openapi/. What reads it throws InputError
// for a value of the wrong form.
struct Call {
  const Services& services;
  const Request& request;
  std::string subject;  // The path's one variable segment, if it has one.
  Caller caller;        // Nobody, in a public operation.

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

// What the caller does not see is not there for any of these.

// Throws 404 with the nearest name.
SweepId find_sweep(const Call& call, Transaction& transaction, const std::string& id_or_name);

// Its description. Throws 404 with the nearest name.
Json find_dataset(const Call& call, Transaction& transaction, const std::string& name);

// The statement's row for the job with that id. Throws 404.
Json ask_of_job(const Call& call, Transaction& transaction, std::string_view statement,
                const std::string& id);

// Knowing a file's digest does not give the right to it. Throws InputError.
std::filesystem::path own_upload(const Call& call, const Digest& digest);

// By operationId.
using Handler = Response (*)(const Call&);
using Handlers = std::map<std::string, Handler>;

Handlers report_handlers();
Handlers submission_handlers();

Response get_caller(const Call& call);
Response list_users(const Call& call);
Response add_user(const Call& call);
Response remove_user(const Call& call);
Response list_tokens(const Call& call);
Response add_token(const Call& call);
Response revoke_token(const Call& call);
Response list_projects(const Call& call);
Response limit_project(const Call& call);
Response open_project(const Call& call);
Response pause_sweep(const Call& call);
Response resume_sweep(const Call& call);
Response retry_sweep(const Call& call);
Response list_workers(const Call& call);
Response drain_worker(const Call& call);
Response put_file(const Call& call);
Response get_file(const Call& call);
Response add_dataset(const Call& call);
Response upload_dataset(const Call& call);
Response get_dataset(const Call& call);
Response remove_dataset(const Call& call);
Response list_datasets(const Call& call);
Response add_encoder(const Call& call);
Response list_encoders(const Call& call);
Response list_sweeps(const Call& call);
Response get_sweep(const Call& call);
Response cancel_sweep(const Call& call);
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
