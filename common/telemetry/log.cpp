#include "common/telemetry/log.h"

#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include "common/base/display.h"

namespace emosweep {
namespace {

constexpr auto text_pattern = "%Y-%m-%d %T %^%l%$ %v";

LogFormat chosen_format = LogFormat::text;

spdlog::logger& logger() {
  static const auto made = [] {
    auto fresh = spdlog::stderr_color_mt("emosweep");
    fresh->set_pattern(text_pattern);
    return fresh;
  }();
  return *made;
}

spdlog::level::level_enum to_spdlog(LogLevel level) {
  return spdlog::level::from_str(std::string(name_of(level)));
}

// What follows the time, which the pattern writes.
std::string json_fields(LogLevel level, std::string_view message, const LogSubjects& subjects) {
  Json fields{{"level", level}, {"message", printable(message)}};
  const auto add = [&](const char* name, const auto& id) {
    if (id) {
      fields[name] = *id;
    }
  };
  add("sweep", subjects.sweep);
  add("job", subjects.job);
  add("worker", subjects.worker);
  return dump_json(fields).substr(1);
}

}  // namespace

void set_log_format(LogFormat format) {
  chosen_format = format;
  if (format == LogFormat::json) {
    logger().set_pattern(R"({"time":"%Y-%m-%dT%T.%eZ",%v)", spdlog::pattern_time_type::utc);
  } else {
    logger().set_pattern(text_pattern);
  }
}

void set_log_level(LogLevel level) {
  logger().set_level(to_spdlog(level));
}

LogFormat log_format() {
  return chosen_format;
}

bool is_logged(LogLevel level) {
  return logger().should_log(to_spdlog(level));
}

void write_log(LogLevel level, std::string_view message, const LogSubjects& subjects) {
  logger().log(to_spdlog(level), chosen_format == LogFormat::json
                                     ? json_fields(level, message, subjects)
                                     : one_line(std::string(message)));
}

}  // namespace emosweep
