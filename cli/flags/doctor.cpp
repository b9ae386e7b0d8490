#include "cli/doctor/commands.h"
#include "cli/flags/subjects.h"

namespace emosweep::cli {

void add_doctor(Program& program) {
  auto& checked = program.value<DoctorOptions>();
  auto& check = program.command("doctor", "Check this machine and its scheduler, with remedies",
                                [&](bool json) { doctor(checked, json); });
  check.add_option("--only", checked.only, "What to check [both]")
      ->check(CLI::IsMember({"machine", "scheduler"}));
  add_server_place(check, checked.server);
  check.add_option("--port", checked.port, "That a server here is to listen on")
      ->capture_default_str()
      ->check(CLI::Range(65535));
  auto* url = check.add_option("--join", checked.url, "A scheduler, in place of the login's");
  url->needs(check.add_option("--token-file", checked.token_file, "Its token")->needs(url));
}

}  // namespace emosweep::cli
