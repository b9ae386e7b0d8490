#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/base/json.h"

namespace emosweep::cli {

// With what a terminal would act on made harmless. Line ends and tabs stay.
std::string printable(std::string_view text);

void print_json(const Json& json);
void print_line(std::string_view line);

// To standard error.
void print_remark(std::string_view line);
void print_warnings(const std::vector<std::string>& warnings);
void print_error(std::string_view message) noexcept;

// Each is "-" for null.
std::string plain(const Json& value);
std::string duration(const Json& seconds);
// An ISO time, to the minute.
std::string moment(const Json& time);
// A percentage, but for a loss.
std::string score(std::string_view metric, const Json& value, bool with_sign = false);

// "name=value ...", for the named entries that `settings` has.
std::string list_settings(const Json& settings, const std::vector<std::string>& names);

}  // namespace emosweep::cli
