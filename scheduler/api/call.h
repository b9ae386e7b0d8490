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
  std::int64_t count(const std::string& parameter, std::int64_t usual, std::int64_t most) const;
  bool flag(const std::string& parameter) const;
  std::optional<std::string> one_of(const std::string& parameter,
                                    const std::vector<std::string>& choices) const;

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

// The call's subject. Also throws 403 unless the caller is its owner or an admin.
SweepId find_sweep_to_change(const Call& call, Transaction& transaction);

// Its description. Throws 404 with the nearest name.
Json find_dataset(const Call& call, Transaction& transaction, const std::string& name);

// Throws 404.
JobId find_job(const Call& call, Transaction& transaction, const std::string& id);

// The statement's row for the job with that id. Throws 404.
Json ask_of_job(const Call& call, Transaction& transaction, std::string_view statement,
                const std::string& id);

// Knowing a file's digest does not give the right to it. Throws InputError.
std::filesystem::path own_upload(const Call& call, const Digest& digest);

// By operationId. handlers.h lists the tables.
using Handler = Response (*)(const Call&);
using Handlers = std::map<std::string, Handler>;

}  // namespace emosweep
