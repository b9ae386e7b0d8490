#pragma once

#include <array>
#include <string>
#include <string_view>

#include "common/base/json.h"

namespace emosweep {

// The first three are users', each of whom may do what the one before may. The last is a token's,
// and may do only what a worker must.
enum class Role { viewer, member, admin, worker };
constexpr auto names_of(Role) {
  return std::to_array<std::string_view>({"viewer", "member", "admin", "worker"});
}

struct Caller {
  UserId user;
  std::string name;
  TokenId token;
  Role role = Role::viewer;

  // Of a sweep or a dataset.
  bool may_change(const Json& owned) const {
    return role == Role::admin || owned.at("owner") == name;
  }
};
EMOSWEEP_JSON(Caller, user, name, token, role)

}  // namespace emosweep
