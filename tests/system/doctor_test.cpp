#include <boost/asio/ip/tcp.hpp>

#include "cli/server/postgres.h"
#include "common/job/hardware.h"
#include "scheduler/http/server.h"
#include "tests/system/team.h"

namespace emosweep {
namespace {

namespace fs = std::filesystem;
using boost::asio::ip::tcp;
using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

// "failure disk: ...", with its remedy.
auto finding(const std::string& start, const std::string& part = "") {
  return Contains(AllOf(StartsWith(start + ":"), HasSubstr(part)));
}

class Doctor : public Team {
 protected:
  Doctor() { environment["XDG_DATA_HOME"] = home.path(); }

  // Also holds it to what is true of every run.
  static Words findings_of(const Command& command) {
    const Ran ran = run(command);
    const Json result = parse_json(ran.out);
    Words found;
    bool is_ok = true;
    for (const Json& one : result.at("findings")) {
      const std::map<std::string, std::string> text = one;
      found.push_back(fmt::format("{} {}: {} {}", text.at("status"), text.at("check"),
                                  text.at("message"), text.at("remedy")));
      EXPECT_EQ(text.at("remedy").empty(), text.at("status") == "ok") << found.back();
      is_ok = is_ok && text.at("status") != "failure";
    }
    EXPECT_EQ(result.at("ok"), is_ok);
    EXPECT_EQ(ran.code, is_ok ? 0 : 1) << ran.err;
    return found;
  }

  Command examining(const std::string& only, Words more = {}) const {
    more.insert(more.begin(), {"doctor", "--json", "--only", only});
    if (!std::ranges::contains(more, "--port")) {
      more.insert(more.end(), {"--port", "0"});
    }
    return command(more);
  }
  Words of_scheduler(const Words& more = {}) const {
    return findings_of(examining("scheduler", more));
  }

  // By a copy of the program, beside which there is only a trainer that sees so many GPUs, in a
  // build with these libraries, and fails at all else.
  Command with_a_false_trainer(int gpus, const Json& libraries, const Words& more = {}) const {
    const fs::path bin = home / "bin";
    fs::create_directory(bin);
    fs::copy_file(sibling_program("emosweep"), bin / "emosweep", fs::copy_options::skip_existing);
    const Hardware hardware{.gpus = gpus, .gpu_mib = 80'000, .libraries = libraries};
    write_file(bin / "emosweep-trainer",
               fmt::format("#!/bin/sh\n[ \"$1\" = --probe ] && exec echo '{}'\n"
                           "echo it is false >&2; exit 1\n",
                           dump_json(hardware)));
    fs::permissions(bin / "emosweep-trainer", fs::perms::owner_all);
    Command made = examining("machine", more);
    made.program = bin / "emosweep";
    return made;
  }

  // A port that takes connections and never says a word.
  int silent_port() const { return silent_.local_endpoint().port(); }

 private:
  boost::asio::io_context context_;
  tcp::acceptor silent_{context_, {boost::asio::ip::address_v4::loopback(), 0}};
};

// After the shell's commands have changed what it sees of the machine.
Command in_a_world_where(const std::string& changes, Command command) {
  return through({"/usr/bin/unshare", "--map-root-user", "--mount", "sh", "-ec",
                  changes + "\nexec \"$@\"", "sh"},
                 std::move(command));
}

TEST_F(Doctor, ALaptopWithNoServerIsWell) {
  const Ran ran = emosweep({"doctor", "--port", "0"});
  EXPECT_EQ(ran.code, 0) << ran.out;
  EXPECT_THAT(ran.out, AllOf(HasSubstr("there is no login"), HasSubstr("`up` brings PostgreSQL"),
                             HasSubstr("a tiny job of 2 ranks on the CPU has trained")));
  EXPECT_FALSE(fs::exists(home / "emosweep"));
}

TEST_F(Doctor, ItFindsWhatIsWrongWithAnInstallation) {
  const Command broken =
      with_a_false_trainer(0, Json::object(), {"--port", std::to_string(silent_port())});
  EXPECT_THAT(findings_of(broken),
              AllOf(finding("failure training", "it is false"), finding("warning port"),
                    finding("failure database", "initdb")));
  fs::remove(home / "bin/emosweep-trainer");
  EXPECT_THAT(findings_of(broken), finding("failure trainer", "emosweep-trainer"));

  for (const char* tool : {"initdb", "pg_dump", "pg_restore", "postgres", "psql"}) {
    fs::create_symlink(sibling_program(tool), home / "bin" / tool);
  }
  fs::create_directories(home / "emosweep/postgres");
  write_file(home / "emosweep/postgres/PG_VERSION", "9\n");
  EXPECT_THAT(findings_of(broken), finding("failure database", "PostgreSQL 9 made"));
  EXPECT_THAT(findings_of(with_a_false_trainer(0, Json::object(), {"--dir", "LICENSE/data"})),
              finding("failure disk", "cannot be written"));
}

TEST_F(Doctor, ItFindsWhatIsWrongWithGpusAndDisks) {
  SKIP_WITHOUT_NAMESPACES();
  environment["CUDA_VISIBLE_DEVICES"] = "0,1";
  const std::string card = R"(
    mount -t tmpfs -o size=64m none /dev; mkdir /dev/shm; : >/dev/nvidia0; ln -s /proc/self/fd /dev
    mount -t tmpfs none /sys; card=/sys/bus/pci/devices/0; mkdir -p $card /sys/module/nvidia
    echo 0x10de >$card/vendor; echo 0x030200 >$card/class)";
  const std::string driver = card + "; echo 580.1 >/sys/module/nvidia/version";
  const Json cuda{{"cuda", "13.0"}, {"nccl", "2.28.9"}};

  EXPECT_THAT(findings_of(in_a_world_where(
                  card, with_a_false_trainer(0, Json::object(), {"--dir", "/dev/data"}))),
              AllOf(finding("failure driver", "not loaded"), finding("failure gpu", "CPU build"),
                    finding("failure disk", "free of 64.0 MiB")));
  EXPECT_THAT(findings_of(in_a_world_where(driver, with_a_false_trainer(0, cuda))),
              AllOf(finding("ok driver", "580.1"), finding("failure gpu", "CUDA 13.0")));
  EXPECT_THAT(findings_of(in_a_world_where(driver, with_a_false_trainer(2, cuda))),
              AllOf(finding("ok trainer", "nccl 2.28.9"), finding("warning gpu", "it is false"),
                    finding("failure shared-memory", "give it 512.0 MiB"),
                    finding("failure nccl", "2 ranks")));
}

TEST_F(Doctor, ItJudgesADatabaseBeforeASchedulerHasRunOnIt) {
  const cli::EmbeddedPostgres postgres(home.path());
  const auto of = [&](const std::string& more) {
    return findings_of(
        with_a_false_trainer(0, Json::object(), {"--database", postgres.address() + more}));
  };
  EXPECT_THAT(of(""), finding("ok database"));
  EXPECT_THAT(of(" dbname=typo"), finding("failure database", "does not exist"));
  EXPECT_THAT(of(" password=two secrets"), AllOf(finding("failure database", "not named by a URL"),
                                                 Not(Contains(HasSubstr("secrets")))));
  EXPECT_THAT(of(" options=-csynchronous_commit=off"), finding("warning database", "power cut"));
  psql(postgres.address(), "CREATE USER guest");
  EXPECT_THAT(of(" user=guest"), finding("failure database", "cannot make tables"));
  psql(postgres.address(),
       "CREATE TABLE scheduler (); CREATE TABLE migrations AS SELECT generate_series(1, 999)");
  EXPECT_THAT(of(""), finding("failure database", "a later emosweep"));
}

TEST_F(Doctor, ItSeesAServerAsAnAdminAndAsAWorker) {
  start({"--slots", "0", "--lease", "120"});
  ask({"submit", sweep_file()});
  ask({"cancel", "1"});
  EXPECT_THAT(of_scheduler(), AllOf(finding("warning workers"), finding("warning backup")));
  ask({"backup", home / "vault", "--dir", home / "data"});
  const Service lender(worker("worker", {"--advertise", "127.0.0.1"}));
  wait_until("it is ready", [&] { return ask({"workers"})[0]["state"] == "ready"; });
  EXPECT_THAT(of_scheduler(), AllOf(finding("ok worker-port"), finding("ok peers", "1 worker"),
                                    finding("ok backup"), finding("ok files"),
                                    Not(Contains(StartsWith("failure")))));

  fs::remove(fs::directory_iterator(home / "data/files")->path());
  EXPECT_THAT(of_scheduler(), finding("failure files", "lacks 1 file"));
  const Words as_worker{"--join", up->url(), "--token-file", home / "worker.token"};
  kill(lender.id(), SIGSTOP);
  const Words found = of_scheduler(as_worker);
  kill(lender.id(), SIGCONT);
  EXPECT_THAT(found, AllOf(finding("failure peers", "no answer"), Not(finding("failure files"))));
  write_file(home / "worker.token", "wrong");
  EXPECT_THAT(of_scheduler(as_worker), finding("failure scheduler", "no valid token"));
}

TEST_F(Doctor, ItReadsTheCertificateAndSaysHowToTrustIt) {
  start_with_tls();
  EXPECT_THAT(of_scheduler(), finding("warning tls", "more days"));
  EXPECT_THAT(of_scheduler({"--join", up->url(), "--token-file", home / "data/admin.token"}),
              finding("failure tls", "SSL_CERT_FILE"));
}

// What would take a server beyond loopback, or time, is a real server's answer with changes.
TEST_F(Doctor, ItFindsWhatIsWrongWithAServer) {
  start({"--slots", "0"});
  const Json real = api().get("/status");
  const int now = real["time"];
  const auto with = [&](const Json& changes, int code = 200) {
    Json status = real;
    status.update(changes, /*merge_objects=*/true);
    HttpServer server("127.0.0.1", 0);
    server.serve(
        [=](const Request&) {
          return Endpoint{.answer = [=](const Request&) { return Response{status, code}; }};
        },
        home.path());
    return of_scheduler({"--join", fmt::format("http://127.0.0.1:{}", server.port()),
                         "--token-file", home / "data/admin.token"});
  };
  const Json sick{{"id", 7}, {"name", "x"}, {"state", "out of service: why"}, {"beacon", nullptr}};
  EXPECT_THAT(with({{"protocol", 99},
                    {"certificate_expires_at", now - 1},
                    {"link", {{"port", silent_port()}}},
                    {"database", {{"version", 15}}},
                    {"disk", {{"free_bytes", 1 << 20}}},
                    {"backed_up_at", now - 8 * 86400},
                    {"workers", Json::array({sick})}}),
              AllOf(finding("failure scheduler", "could not join"),
                    finding("failure tls", "expired"), finding("failure worker-port"),
                    finding("failure server-database", "too old"), finding("failure server-disk"),
                    finding("warning backup", "8 days"), finding("failure workers", "worker 7")));
  EXPECT_THAT(with({{"build", "0"},
                    {"is_loopback", false},
                    {"database", {{"max_connections", 20}}},
                    {"disk", {{"free_bytes", 2LL << 30}}}}),
              AllOf(finding("warning scheduler"), finding("warning tls", "plain HTTP"),
                    finding("warning worker-port"), finding("warning server-database", "20"),
                    finding("warning server-disk")));
  EXPECT_THAT(with({{"database", {{"encoding", "LATIN1"}}}}),
              finding("failure server-database", "LATIN1"));
  EXPECT_THAT(with({{"error", "PostgreSQL: gone"}}, 503), finding("failure server-database"));
  EXPECT_THAT(with({{"error", "bad gateway"}}, 502), finding("failure scheduler", "firewall"));
  EXPECT_THAT(with({{"disk", nullptr}}), finding("failure scheduler", "unknown here"));
}

}  // namespace
}  // namespace emosweep
