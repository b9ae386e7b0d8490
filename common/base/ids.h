#pragma once

#include <compare>
#include <cstdint>

namespace emosweep {

// A database id that cannot be mistaken for one of another table.
template <typename Tag>
struct Id {
  std::int64_t value = 0;

  auto operator<=>(const Id&) const = default;
};

template <typename Tag>
std::int64_t format_as(Id<Tag> id) {
  return id.value;
}

using SweepId = Id<struct SweepTag>;
using JobId = Id<struct JobTag>;
using TokenId = Id<struct TokenTag>;
using UserId = Id<struct UserTag>;
using WorkerId = Id<struct WorkerTag>;

}  // namespace emosweep
