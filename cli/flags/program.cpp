#include "cli/flags/program.h"

#include <algorithm>

#include "common/base/error.h"
#include "common/base/words.h"

namespace emosweep::cli {
namespace {

// CLI11 would only say that a subcommand is required, or that a word was not expected.
void refuse_unknown_word(const CLI::App& app) {
  for (const CLI::App* chosen : app.get_subcommands()) {
    refuse_unknown_word(*chosen);
  }
  if (app.remaining().empty()) {
    return;
  }
  const std::string word = app.remaining().front();
  std::vector<std::string> valid;
  if (word.starts_with('-')) {
    for (const CLI::Option* option : flags_of(app)) {
      valid.push_back(option->get_name());
    }
  } else {
    for (const CLI::App* choice : subcommands_of(app)) {
      valid.push_back(choice->get_name());
    }
  }
  if (!valid.empty()) {
    throw InputError("`{}` does not take {}; {}", app.get_name(), quote(word),
                     suggest(word, valid));
  }
}

}  // namespace

// To CLI11 what is hidden is in no group, and a group of flags is a subcommand with no name.
std::vector<const CLI::App*> subcommands_of(const CLI::App& command) {
  return command.get_subcommands(
      [](const CLI::App* next) { return !next->get_name().empty() && !next->get_group().empty(); });
}

std::vector<const CLI::Option*> flags_of(const CLI::App& command) {
  auto flags = command.get_options(
      [](const CLI::Option* flag) { return flag->nonpositional() && !flag->get_group().empty(); });
  for (const CLI::App* part : command.get_subcommands({})) {
    if (part->get_name().empty()) {
      flags.append_range(flags_of(*part));
    }
  }
  return flags;
}

Program::Program() {
  app_.set_version_flag("--version", EMOSWEEP_VERSION);
  app_.require_subcommand(1);
}

CLI::App& Program::group(const char* name, const char* help) {
  return *app_.add_subcommand(name, help)->require_subcommand(1);
}

CLI::App& Program::command(CLI::App& parent, const char* name, const char* help, Action action) {
  CLI::App& added = *parent.add_subcommand(name, help);
  added.add_flag("--json", json_, "Print the result as JSON");
  added.callback([this, action = std::move(action)] { action(json_); });
  return added;
}

CLI::App& Program::command_on(CLI::App& parent, const char* name, const char* help,
                              const char* argument, void (*action)(const std::string&, bool)) {
  auto& given = value<std::string>();
  CLI::App& added =
      command(parent, name, help, [&given, action](bool json) { action(given, json); });
  added.add_option(argument, given)->required();
  return added;
}

void Program::run(int argc, char** argv) {
  try {
    app_.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app_.exit(request);
  } catch (const CLI::ParseError& error) {
    refuse_unknown_word(app_);
    throw InputError("{}; see --help", error.what());
  }
}

}  // namespace emosweep::cli
