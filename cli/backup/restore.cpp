// restore, backup --verify

#include <fstream>

#include "cli/backup/backup_view.h"
#include "cli/backup/commands.h"
#include "cli/output.h"
#include "cli/server/postgres_tools.h"
#include "cli/shutdown.h"
#include "common/base/words.h"
#include "common/files/file_store.h"
#include "scheduler/store/visit.h"

namespace emosweep::cli {
namespace {

namespace fs = std::filesystem;

struct Backup {
  explicit Backup(const fs::path& path)
      : folder(BackupFolder::open(path)), file(folder.chosen()), manifest(read_manifest(file)) {}

  bool has_at_its_size(const Digest& digest) const {
    return folder.size_of(digest) == manifest.objects.at(digest);
  }
  bool has_whole(const Digest& digest) const {
    return has_at_its_size(digest) && Digest::of_file(folder.object(digest)) == digest;
  }
  std::string explain_damage(const Digest& digest) const {
    return fmt::format("{} is damaged: {} {}", file.string(), folder.object(digest).string(),
                       folder.size_of(digest) ? "has changed" : "is missing");
  }
  void warn_of_what_it_lacks() const {
    for (const Digest& digest : manifest.lost) {
      print_warnings({fmt::format("the server had already lost its file {}", digest.hex())});
    }
  }

  BackupFolder folder;
  fs::path file;
  Manifest manifest;
};

// What can be told quickly, before anything is touched.
void refuse_unusable(const Backup& backup) {
  const Manifest& manifest = backup.manifest;
  if (manifest.migrations > Visit::known_migrations()) {
    throw InputError("{} is of a later emosweep: it has {} migrations, and this one {}",
                     backup.file.string(), manifest.migrations, Visit::known_migrations());
  }
  for (const auto& [digest, size] : manifest.objects) {
    if (digest == manifest.database ? !backup.has_whole(digest) : !backup.has_at_its_size(digest)) {
      throw InputError("{}", backup.explain_damage(digest));
    }
  }
}

// Files of this backup are allowed, since a restore that was cut short leaves them.
void refuse_unless_empty(Visit& visit, const ServerFolder& server, const Manifest& manifest) {
  constexpr auto advice = "a restore needs an empty server, and overwrites nothing";
  if (visit.one("scheduler_claim") == false) {
    throw InputError("a scheduler is running on this database; stop it first");
  }
  const std::vector<Json> tables = visit.rows("tables_in_use", {dump_json(visit.one("is_ours"))});
  if (!tables.empty()) {
    throw InputError("the database is in use, by its table {}; {}", quote(plain(tables.front())),
                     advice);
  }
  if (const Json facts = visit.one("database_facts"); facts.at("encoding") != "UTF8") {
    throw InputError("the database's encoding is {}; it must be UTF8", plain(facts.at("encoding")));
  }
  std::error_code there_is_none;
  for (const fs::path& file : fs::directory_iterator(server.files(), there_is_none)) {
    if (const std::string name = file.filename();
        !Digest::is_one(name) || !manifest.objects.contains(Digest::parse(name))) {
      throw InputError("{} is not of this backup; {}", file.string(), advice);
    }
  }
}

// For psql to run as one transaction, which pg_restore could not add our own statements to.
void write_script(const Backup& backup, const fs::path& script, const std::stop_token& stop) {
  std::ofstream out(script);
  out << Visit::script("restore_begin");
  const auto pass_on = [&](std::string_view line) {
    // PostgreSQL 16 does not have that setting.
    if (line != "SET transaction_timeout = 0;") {
      out << line << '\n';
    }
  };
  run_postgres_tool("pg_restore",
                    {"--no-owner", "--no-tablespaces", "--file=-",
                     fs::absolute(backup.folder.object(backup.manifest.database))},
                    "", stop, pass_on);
  out << Visit::script("restore_end");
  if (out.close(); !out) {
    throw Error("cannot write {}: {}", script.string(), std::strerror(errno));
  }
}

// None is put in the store until all have proved whole.
void copy_files(const Backup& backup, const ServerFolder& server, const std::stop_token& stop) {
  Manifest::Sizes files = backup.manifest.objects;
  files.erase(backup.manifest.database);
  const ScratchFolder staged(server.incoming());
  work_through(files, "copying", stop, [&](const Digest& digest) {
    if (!copy_checked(backup.folder.object(digest), staged / digest.hex(), digest, staged.path())) {
      throw InputError("{}", backup.explain_damage(digest));
    }
  });
  const FileStore store(server.files());
  for (const auto& file : files) {
    move_durably(staged / file.first.hex(), store.path(file.first));
  }
}

}  // namespace

void verify_backup(const fs::path& path, bool json) {
  const Backup backup(path);
  int damaged = 0;
  work_through(backup.manifest.objects, "checking", {}, [&](const Digest& digest) {
    if (!backup.has_whole(digest)) {
      print_remark(backup.explain_damage(digest));
      ++damaged;
    }
  });
  if (damaged > 0) {
    throw Error("{} of it cannot be restored; delete those that changed, and back up again",
                count_of(damaged, "object"));
  }
  backup.warn_of_what_it_lacks();
  if (!backup.manifest.lost.empty()) {
    throw Error("it lacks {}, though the rest can be restored",
                count_of(backup.manifest.lost.size(), "file"));
  }
  json ? print_json(describe(backup.file, backup.manifest))
       : print_line("Verified " + summarise(backup.file, backup.manifest));
}

// The database comes last, all or nothing, so a server never refers to a file that it lacks.
void restore(const BackupOptions& options, bool json) {
  const Shutdown shutdown;
  const Backup backup(options.path);
  refuse_unusable(backup);
  const ServerFolder server = options.server.folder();
  refuse_to_act_for_its_owner(server);
  const OpenServer place(options.server);
  Visit visit(place.database());
  refuse_unless_empty(visit, server, backup.manifest);

  ScratchFolder::remove_leftovers(server.incoming());
  const ScratchFolder scratch(server.incoming());
  write_script(backup, scratch / "restore.sql", shutdown.token());
  copy_files(backup, server, shutdown.token());
  run_postgres_tool("psql",
                    {"--no-psqlrc", "--quiet", "--single-transaction", "--set=ON_ERROR_STOP=1",
                     "--file", scratch / "restore.sql"},
                    place.database(), shutdown.token());

  backup.warn_of_what_it_lacks();
  print_warnings(
      {"users and tokens are as they were then; remove again any that were removed since"});
  json ? print_json(describe(backup.file, backup.manifest))
       : print_line(fmt::format("Restored {}\nStart the server in {}.",
                                summarise(backup.file, backup.manifest), server.root.string()));
}

}  // namespace emosweep::cli
