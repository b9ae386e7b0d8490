#include "cli/commands/operations.h"

#include "cli/flags/subjects.h"

namespace emosweep::cli {
namespace {

void add_server_place(CLI::App& to, ServerPlace& server) {
  to.add_option("--dir", server.dir, "The server's folder [~/.local/share/emosweep]");
  add_database(to, server.database);
}

}  // namespace

void add_operations(Program& program) {
  auto& saved = program.value<BackupOptions>();
  auto& only_verifies = program.value<bool>();
  auto& save = program.command(
      "backup", "Back up this machine's server, running or not",
      [&](bool json) { only_verifies ? verify_backup(saved.path, json) : backup(saved, json); });
  save.add_option("FOLDER", saved.path, "A new folder, or one of earlier backups")->required();
  add_server_place(save, saved.server);
  save.add_option("--keep", saved.keep, "How many backups the folder keeps")
      ->capture_default_str()
      ->check(CLI::Range(1, 100'000));
  save.add_flag("--verify", only_verifies, "Take none, but check every byte of the latest");

  auto& load = program.command("restore", "Restore a backup into an empty, stopped server",
                               [&](bool json) { restore(saved, json); });
  load.add_option("FOLDER", saved.path, "For its latest backup; or one of its backup-N.json")
      ->required();
  add_server_place(load, saved.server);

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
