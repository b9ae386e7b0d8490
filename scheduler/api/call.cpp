#include "scheduler/api/call.h"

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

bool Call::flag(const std::string& parameter) const {
  const std::string value = text(parameter).value_or("false");
  if (value != "true" && value != "false") {
    throw InputError("the parameter '{}' must be true or false, not {}", parameter, quote(value));
  }
  return value == "true";
}

}  // namespace emosweep
