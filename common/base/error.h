#pragma once

#include <source_location>
#include <stdexcept>
#include <string_view>
#include <utility>

#include <fmt/format.h>

namespace emosweep {

// The work could not be done. Commands exit with 1.
class Error : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

// What the user gave was refused, and nothing was changed. Commands exit with 2, the API answers
// 400. The message names the place, the rule and the value.
class InputError : public Error {
 public:
  using Error::Error;
};

// Stops the process unless `holds`. For faults of the program, never for bad input.
void invariant(bool holds, std::string_view rule,
               std::source_location where = std::source_location::current());

}  // namespace emosweep
