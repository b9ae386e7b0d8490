#include "cli/output.h"

#include <array>
#include <cstdio>

#include "common/telemetry/log.h"

namespace emosweep::cli {

void print_json(const Json& json) {
  fmt::print("{}\n", dump_json(json, 2));
}

void print_line(std::string_view line) {
  fmt::print("{}\n", printable(line));
}

void print_remark(std::string_view line) {
  std::fflush(stdout);
  std::fputs((printable(line) + "\n").c_str(), stderr);
}

void print_warnings(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) {
    print_remark("warning: " + warning);
  }
}

void print_error(std::string_view message) noexcept {
  if (log_format() == LogFormat::json) {
    write_log(LogLevel::error, message, {});
  } else {
    print_remark(std::string("error: ").append(message));
  }
}

std::string spell_bytes(double bytes) {
  constexpr std::array units{"KiB", "MiB", "GiB", "TiB"};
  std::size_t unit = 0;
  bytes /= 1024;
  while (bytes >= 1024 && unit + 1 < units.size()) {
    bytes /= 1024;
    ++unit;
  }
  return fmt::format("{:.1f} {}", bytes, units.at(unit));
}

}  // namespace emosweep::cli
