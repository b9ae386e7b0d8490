#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "scheduler/api/caller.h"
#include "scheduler/api/services.h"
#include "scheduler/http/http.h"

namespace emosweep {

// A request that has been matched to a handler. What reads it throws InputError for a value of the
// wrong form.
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

using Handler = Response (*)(const Call&);

}  // namespace emosweep
