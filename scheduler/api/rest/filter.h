#pragma once

#include <algorithm>
#include <initializer_list>

#include "scheduler/api/call.h"

namespace emosweep {

// For a statement that filters a list: the call's `tag`, its `starred` if that is true, and those
// of the other parameters that it has.
inline Json read_filter(const Call& call, std::initializer_list<const char*> parameters) {
  Json filter = Json::object();
  const auto take = [&](const char* parameter) {
    if (const auto value = call.text(parameter)) {
      filter[parameter] = *value;
    }
  };
  std::ranges::for_each(parameters, take);
  take("tag");
  if (call.flag("starred")) {
    filter["starred"] = true;
  }
  return filter;
}

}  // namespace emosweep
