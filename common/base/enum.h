#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include <fmt/ranges.h>

#include "common/base/error.h"

namespace emosweep {

// An enum beside which `names_of` lists the enumerators' names, in order. The same names then serve
// in JSON, SQL and messages.
template <typename E>
concept NamedEnum = requires(E value) { names_of(value); };

template <NamedEnum E>
constexpr std::string_view name_of(E value) {
  return names_of(value)[static_cast<std::size_t>(value)];
}

// Throws InputError, listing the valid names, if there is no such enumerator.
template <NamedEnum E>
E parse_enum(std::string_view name) {
  constexpr auto names = names_of(E{});
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw InputError("'{}' is not one of {}", name, fmt::join(names, ", "));
  }
  return static_cast<E>(found - names.begin());
}

}  // namespace emosweep
