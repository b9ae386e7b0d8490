#pragma once

#include <any>
#include <functional>
#include <list>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

namespace emosweep::cli {

// What --help lists under a command.
std::vector<const CLI::App*> subcommands_of(const CLI::App& command);
std::vector<const CLI::Option*> flags_of(const CLI::App& command);

// The tree of commands, from which come the parser, --help and the shell completions.
class Program {
 public:
  // Results go to standard output, as JSON if asked, and all else to standard error. It throws
  // InputError for refused input and anything else if the work failed.
  using Action = std::function<void(bool json)>;

  Program();

  CLI::App& root() { return app_; }

  // A place for flags to write to and an action to read from, which lasts as long as the program.
  template <class T>
  T& value(T initial = {}) {
    return std::any_cast<T&>(values_.emplace_back(std::move(initial)));
  }

  CLI::App& group(const char* name, const char* help);
  // It takes --json.
  CLI::App& command(CLI::App& parent, const char* name, const char* help, Action action);
  CLI::App& command(const char* name, const char* help, Action action) {
    return command(app_, name, help, std::move(action));
  }
  // One that takes one name.
  CLI::App& command_on(CLI::App& parent, const char* name, const char* help, const char* argument,
                       void (*action)(const std::string&, bool));

  void run(int argc, char** argv);

 private:
  CLI::App app_{"Sweeps and ablations for emotion recognition in conversation.", "emosweep"};
  std::list<std::any> values_;
  bool json_ = false;
};

}  // namespace emosweep::cli
