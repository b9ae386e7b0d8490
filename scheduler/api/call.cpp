#include "scheduler/api/call.h"

#include <algorithm>

#include "common/base/words.h"

namespace emosweep {

std::vector<std::string> Call::texts(const std::string& parameter) const {
  std::vector<std::string> values;
  for (auto [next, end] = request.query.equal_range(parameter); next != end; ++next) {
    values.push_back(next->second);
  }
  return values;
}

std::optional<std::string> Call::text(const std::string& parameter) const {
  const std::vector<std::string> values = texts(parameter);
  if (values.size() > 1) {
    throw InputError("the parameter '{}' is given twice", parameter);
  }
  return values.empty() ? std::nullopt : std::optional(values.front());
}

std::optional<std::int64_t> Call::count(const std::string& parameter) const {
  const auto value = text(parameter);
  const auto number = value ? parse_number<std::int32_t>(*value) : std::nullopt;
  if (value && number.value_or(-1) < 0) {
    throw InputError("the parameter '{}' must be a whole number from 0, not {}", parameter,
                     quote(*value));
  }
  return number;
}

std::int64_t Call::count(const std::string& parameter, std::int64_t usual,
                         std::int64_t most) const {
  const std::int64_t number = count(parameter).value_or(usual);
  if (number > most) {
    throw InputError("the parameter '{}' must be at most {}, not {}", parameter, most, number);
  }
  return number;
}

std::optional<std::string> Call::one_of(const std::string& parameter,
                                        const std::vector<std::string>& choices) const {
  auto value = text(parameter);
  if (value && !std::ranges::contains(choices, *value)) {
    throw InputError("the parameter '{}' cannot be {}; {}", parameter, quote(*value),
                     suggest(*value, choices));
  }
  return value;
}

bool Call::flag(const std::string& parameter) const {
  const std::string value = text(parameter).value_or("false");
  if (value != "true" && value != "false") {
    throw InputError("the parameter '{}' must be true or false, not {}", parameter, quote(value));
  }
  return value == "true";
}

}  // namespace emosweep
