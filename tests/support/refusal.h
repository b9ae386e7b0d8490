#pragma once

#include <string>

#include "common/base/error.h"

namespace emosweep {

// The message of the InputError that `action` throws.
std::string refusal_of(const auto& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(it was not refused)";
}

}  // namespace emosweep
