// backup

#include "cli/backup/backup_view.h"
#include "cli/backup/commands.h"
#include "cli/output.h"
#include "cli/server/postgres_tools.h"
#include "cli/shutdown.h"
#include "common/base/words.h"
#include "scheduler/store/visit.h"

namespace emosweep::cli {
namespace {

namespace fs = std::filesystem;

// Of a server that may be running. One that is not is opened in `stopped`.
std::string find_database(const ServerPlace& place, std::optional<OpenServer>& stopped) {
  const ServerFolder folder = place.folder();
  refuse_to_act_for_its_owner(folder);
  if (!fs::exists(folder.files())) {
    throw InputError("no server has run in {}; name its folder with --dir", folder.root.string());
  }
  if (!place.database.empty()) {
    return place.database;
  }
  if (!EmbeddedPostgres::is_in(folder.root)) {
    throw InputError("{} has no database of its own; name one with --database",
                     folder.root.string());
  }
  try {
    return stopped.emplace(place).database();
  } catch (const InputError& /*it is running*/) {
    return EmbeddedPostgres::address_of_running(folder.root);
  }
}

// One backup, while it is being taken.
class Taking {
 public:
  Taking(Visit& visit, const ServerFolder& server, const BackupFolder& target, std::stop_token stop)
      : visit_(visit),
        server_(server),
        target_(target),
        stop_(std::move(stop)),
        scratch_(target.path()),
        pins_(server.pins()) {}

  // Whatever the snapshot refers to is still in the store when it is pinned, since nothing is
  // deleted from before the one until after the other.
  void freeze() {
    visit_.rows("deletions_hold");
    visit_.rows("snapshot_begin");
    const Json snapshot = visit_.one("snapshot_export");
    snapshot_ = snapshot.at("name");
    manifest = {snapshot.at("server"), snapshot.at("taken_at"), snapshot.at("migrations")};
    for (const Json& digest : visit_.rows("needed_files")) {
      pin(digest.get<Digest>());
    }
    visit_.rows("deletions_allow");
  }

  void dump(const std::string& database) {
    const fs::path file = scratch_ / "database";
    run_postgres_tool(
        "pg_dump",
        {"--format=custom", "--compress=zstd", "--no-owner", "--no-privileges", "--no-comments",
         "--no-tablespaces", "--exclude-extension=*", "--snapshot=" + snapshot_, "--file", file},
        database, stop_);
    visit_.rows("snapshot_end");
    fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
    manifest.database = Digest::of_file(file);
    copied_bytes += manifest.objects[manifest.database] = fs::file_size(file);
    move_durably(file, target_.object(manifest.database));
  }

  void copy_files() {
    work_through(pinned_, "copying", stop_, [&](const Digest& digest) {
      if (copy_checked(pins_ / digest.hex(), target_.object(digest), digest, scratch_.path())) {
        copied_bytes += manifest.objects[digest] = pinned_.at(digest);
      } else {
        manifest.lost.push_back(digest);
      }
      fs::remove(pins_ / digest.hex());
    });
  }

  Manifest manifest;
  std::uint64_t copied_bytes = 0;

 private:
  // Unless an earlier backup has it.
  void pin(const Digest& digest) {
    const fs::path file = server_.files() / digest.hex();
    const auto size = fs::exists(file) ? std::optional(fs::file_size(file)) : std::nullopt;
    const auto kept = target_.size_of(digest);
    // If they differ one is damaged, and the server's copy must not replace a whole one.
    if (kept && (kept == size || Digest::of_file(target_.object(digest)) == digest)) {
      manifest.objects[digest] = *kept;
    } else if (size) {
      fs::create_hard_link(file, pins_ / digest.hex());
      pinned_[digest] = *size;
    } else {
      manifest.lost.push_back(digest);
    }
  }

  Visit& visit_;
  const ServerFolder& server_;
  const BackupFolder& target_;
  std::stop_token stop_;
  ScratchFolder scratch_;
  ScratchFolder pins_;
  Manifest::Sizes pinned_;
  std::string snapshot_;
};

// Its backups would otherwise be pushed out by ours.
void refuse_folder_of_another_server(const BackupFolder& target, const std::string& server) {
  if (!target.manifests().empty() && read_manifest(target.chosen()).server != server) {
    throw InputError("{} has the backups of another server", target.path().string());
  }
}

}  // namespace

void backup(const BackupOptions& options, bool json) {
  const Shutdown shutdown;
  const ServerFolder server = options.server.folder();
  std::optional<OpenServer> stopped;
  const std::string database = find_database(options.server, stopped);
  Visit visit(database);
  if (visit.one("is_ours") == false) {
    throw InputError("no scheduler has run on that database");
  }
  if (visit.one("backup_begin") == false) {
    throw InputError("another backup of this server is under way");
  }
  const BackupFolder target = BackupFolder::make(options.path);
  const FolderLock lock(target.path());
  ScratchFolder::remove_leftovers(target.path());
  ScratchFolder::remove_leftovers(server.pins());

  Taking taking(visit, server, target, shutdown.token());
  const Manifest& manifest = taking.manifest;
  taking.freeze();
  refuse_folder_of_another_server(target, manifest.server);
  taking.dump(database);
  taking.copy_files();
  const fs::path file = target.add(manifest);
  if (!manifest.lost.empty()) {
    throw Error(
        "{} lacks {} that {} should have whole, such as {}; it has all else, and no "
        "earlier backup was deleted",
        file.string(), count_of(manifest.lost.size(), "file"), server.files().string(),
        manifest.lost.front().hex());
  }
  visit.rows("backup_note", {manifest.taken_at});
  try {
    target.keep_only(options.keep);
  } catch (const InputError& error) {
    print_warnings({fmt::format("no earlier backup was deleted, since {}", error.what())});
  }

  Json result = describe(file, manifest);
  result["copied_bytes"] = taking.copied_bytes;
  json ? print_json(result)
       : print_line(fmt::format("Took {}\nOf that, {} was new.", summarise(file, manifest),
                                spell_bytes(taking.copied_bytes)));
}

}  // namespace emosweep::cli
