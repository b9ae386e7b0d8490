#include "cli/flags/subjects.h"
#include "common/base/environment.h"
#include "common/telemetry/log.h"

namespace emosweep::cli {
namespace {

template <NamedEnum E>
void add_choice(CLI::App& to, const char* flag, const char* help, void (*set)(E)) {
  constexpr auto names = names_of(E{});
  to.add_option_function<std::string>(
        flag, [set](const std::string& name) { set(parse_enum<E>(name)); }, help)
      ->check(CLI::IsMember(std::vector<std::string>(names.begin(), names.end())));
}

// CLI11 would pass over a wrong value in silence.
template <NamedEnum E>
void follow_variable(const char* variable, void (*set)(E)) {
  try {
    if (const auto name = environment_variable(variable)) {
      set(parse_enum<E>(*name));
    }
  } catch (const InputError& error) {
    throw InputError("{}: {}", variable, error.what());
  }
}

}  // namespace

void add_log_options(CLI::App& to) {
  add_choice(to, "--log-format", "Of the log [$EMOSWEEP_LOG_FORMAT, or text]", set_log_format);
  add_choice(to, "--log-level", "The least to log [$EMOSWEEP_LOG_LEVEL, or info]", set_log_level);
  to.preparse_callback([](std::size_t /*arguments*/) {
    follow_variable("EMOSWEEP_LOG_FORMAT", set_log_format);
    follow_variable("EMOSWEEP_LOG_LEVEL", set_log_level);
  });
}

}  // namespace emosweep::cli
