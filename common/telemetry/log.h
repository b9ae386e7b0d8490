#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "common/base/enum.h"
#include "common/base/ids.h"

// What a service tells its operator, on standard error, from any thread. A message is one line
// whatever it holds. Never give it a token.

namespace emosweep {

enum class LogFormat { text, json };
constexpr auto names_of(LogFormat) {
  return std::to_array<std::string_view>({"text", "json"});
}

enum class LogLevel { debug, info, warn, error };
constexpr auto names_of(LogLevel) {
  return std::to_array<std::string_view>({"debug", "info", "warn", "error"});
}

// Call these before there are other threads. At first the log is text, from `info` up.
void set_log_format(LogFormat format);
void set_log_level(LogLevel level);
LogFormat log_format();

// The ids among a message's arguments, which are fields of its JSON form.
struct LogSubjects {
  std::optional<SweepId> sweep;
  std::optional<JobId> job;
  std::optional<WorkerId> worker;

  void note(SweepId id) { sweep = id; }
  void note(JobId id) { job = id; }
  void note(WorkerId id) { worker = id; }
  void note(const auto& /*other*/) {}
};

bool is_logged(LogLevel level);
void write_log(LogLevel level, std::string_view message, const LogSubjects& subjects);

template <LogLevel Level>
struct Log {
  template <typename... Args>
  void operator()(fmt::format_string<const Args&...> format, const Args&... args) const {
    if (is_logged(Level)) {
      LogSubjects subjects;
      (subjects.note(args), ...);
      write_log(Level, fmt::format(format, args...), subjects);
    }
  }
};

inline constexpr Log<LogLevel::debug> log_debug;
inline constexpr Log<LogLevel::info> log_info;
inline constexpr Log<LogLevel::warn> log_warn;
inline constexpr Log<LogLevel::error> log_error;

}  // namespace emosweep
