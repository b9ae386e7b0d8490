#include "cli/backup/commands.h"
#include "cli/flags/subjects.h"

namespace emosweep::cli {

void add_backups(Program& program) {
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
}

}  // namespace emosweep::cli
