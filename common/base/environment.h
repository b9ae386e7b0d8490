#pragma once

#include <cstdlib>
#include <optional>
#include <string>

#include <sys/utsname.h>

namespace emosweep {

// An empty variable counts as unset.
inline std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? std::optional<std::string>(value) : std::nullopt;
}

inline std::string machine_name() {
  utsname system{};
  uname(&system);
  return system.nodename;
}

}  // namespace emosweep
