#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/base/display.h"
#include "common/base/json.h"

namespace emosweep::cli {

void print_json(const Json& json);
void print_line(std::string_view line);

// To standard error.
void print_remark(std::string_view line);
void print_warnings(const std::vector<std::string>& warnings);
void print_error(std::string_view message) noexcept;

// Such as "1.5 GiB".
std::string spell_bytes(double bytes);

}  // namespace emosweep::cli
