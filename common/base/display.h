#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/base/json.h"

// How values are written for people to read.

namespace emosweep {

// With what a terminal would act on made harmless. Line ends and tabs stay.
std::string printable(std::string_view text);
// The same, with spaces for those too.
std::string one_line(std::string text);

// Each is "-" for null.
std::string plain(const Json& value);
std::string duration(const Json& seconds);
// An ISO time, to the minute.
std::string moment(const Json& time);
// A percentage, but for a loss.
std::string score(std::string_view metric, const Json& value, bool with_sign = false);

// "name=value ...", for the named entries that `settings` has.
std::string list_settings(const Json& settings, const std::vector<std::string>& names);

}  // namespace emosweep
