#include "cli/server/postgres_tools.h"

#include "common/base/file.h"
#include "scheduler/store/visit.h"

namespace emosweep::cli {

void run_postgres_tool(const char* name, std::vector<std::string> arguments,
                       const std::string& database, const std::stop_token& stop,
                       const Child::OnLine& on_output) {
  Command command{sibling_program(name), std::move(arguments)};
  if (!database.empty()) {
    const ProgramLogin login(database);
    command.arguments.insert(command.arguments.end(), {"--no-password", login.flag});
    command.environment = login.environment;
  }
  Child child(command);
  const std::stop_callback on_stop(stop, [&] { child.signal(SIGINT); });
  std::string complaints;
  const Exit exit =
      child.wait(on_output, [&](std::string_view line) { complaints.append("\n").append(line); });
  if (!exit.succeeded()) {
    throw stop.stop_requested() ? Error("interrupted")
                                : Error("{} {}{}", name, exit.describe(), complaints);
  }
}

}  // namespace emosweep::cli
