#include <fstream>
#include <set>
#include <sstream>

#include "common/files/digest.h"
#include "tests/support/refusal.h"
#include "tests/system/stack.h"

namespace emosweep {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using Access = System;

TEST_F(Access, SecretsAreForTheirOwnerAndTheSavedTokenForItsServer) {
  start({"--slots", "0"});
  for (const char* file : {"data/admin.token", "config/emosweep/login.json"}) {
    EXPECT_EQ(fs::status(home / file).permissions(), fs::perms::owner_read | fs::perms::owner_write)
        << file;
  }
  environment["EMOSWEEP_URL"] = up->url() + "/elsewhere";
  EXPECT_THAT(emosweep({"sweeps"}).err, HasSubstr("set EMOSWEEP_TOKEN"));
}

TEST_F(Access, BadRequestsAreRefusedWithTheirCause) {
  start({"--slots", "0"});
  const HttpClient client = api();
  const std::string sweep = read_file(sweep_file());
  const std::string licence = Digest::of_file("LICENSE").hex();
  client.upload("/files/" + licence, "LICENSE");
  const std::vector<std::pair<std::function<void()>, std::string>> mistakes{
      {[&] { client.post("/sweeps", sweep, {{"dryrun", "true"}}); }, "did you mean 'dry_run'?"},
      {[&] { client.post("/sweeps", sweep, {{"dry_run", "1"}}); }, "must be true or false"},
      {[&] { client.post("/sweeps", std::string(2 << 20, '#')); }, "at most 1048576 bytes"},
      {[&] { client.post("/sweeps", std::string(100'000, '[')); }, "not valid YAML or JSON"},
      {[&] { client.post("/datasets", "{"); }, "not valid JSON"},
      {[&] { client.post("/datasets", R"({"name": 1})"); }, "does not fit"},
      {[&] { client.post("/datasets", dump_json({{"name", "x"}, {"digest", licence}})); },
       "not valid JSON"},
      {[&] { client.post("/workers", R"({"protocol": 0})"); }, "run one release on both"},
      {[&] { client.upload("/files/" + Digest().hex(), "LICENSE"); },
       "the file's digest is " + licence},
      {[&] { client.get("/files/" + Digest().hex()); }, "has no file"},
      {[&] { client.get("/files/..%2Fadmin.token"); }, "is not a SHA-256 digest"},
      {[&] { client.get("/sweeps/%00%ff"); }, "there is no sweep"},
      {[&] { client.get("/jobs", {{"limit", "-1"}}); }, "a whole number from 0"},
      {[&] { client.post("/jobs", ""); }, "does not take 'POST'"},
  };
  for (const auto& [request, message] : mistakes) {
    EXPECT_THAT(refusal_of(request), HasSubstr(message));
  }
  const auto submit_once = [&] {
    return client.post("/sweeps", sweep, {}, {{"Idempotency-Key", "k"}})["id"];
  };
  EXPECT_EQ(submit_once(), 1);
  EXPECT_EQ(submit_once(), 1);
  EXPECT_EQ(client.get("/sweeps").size(), 1);
}

// As /proc writes them, in which 0100007F is 127.0.0.1.
Words listening_addresses(pid_t process) {
  std::set<std::string> sockets;
  for (const fs::path& descriptor : fs::directory_iterator(fmt::format("/proc/{}/fd", process))) {
    std::error_code closed;
    sockets.insert(fs::read_symlink(descriptor, closed));
  }
  Words addresses;
  for (const char* table : {"/proc/net/tcp", "/proc/net/tcp6"}) {
    std::ifstream in(table);
    for (std::string line; std::getline(in, line);) {
      std::istringstream cells(line);
      const Words row(std::istream_iterator<std::string>(cells), {});
      if (row.at(3) == "0A" && sockets.contains("socket:[" + row.at(9) + "]")) {
        addresses.push_back(row[1].substr(0, row[1].find(':')));
      }
    }
  }
  return addresses;
}

TEST_F(Access, NothingListensBeyondLoopback) {
  start();
  start_endless_job(/*ranks=*/2);
  EXPECT_EQ(listening_addresses(up->id()), Words(2, "0100007F"));
  EXPECT_THAT(listening_addresses(children_of(up->id(), "postgres").at(0)), testing::IsEmpty());
  ASSERT_EQ(up->trainers().size(), 2);
  for (const pid_t rank : up->trainers()) {
    EXPECT_THAT(listening_addresses(rank), testing::Each("0100007F"));
  }
}

// Whoever runs the tests, a user namespace shows them to `up` as the other kind of user.
TEST_F(Access, UpRunsAsRootAndAsAnOrdinaryUser) {
  SKIP_WITHOUT_NAMESPACES();
  const std::string other = geteuid() == 0 ? "1000" : "0";
  launcher = {"/usr/bin/unshare", "--map-user", other, "--map-group", other};
  start();
  EXPECT_EQ(ask({"submit", sweep_file(), "--wait"})["state"], "succeeded");
}

}  // namespace
}  // namespace emosweep
