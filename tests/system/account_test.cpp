#include <thread>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/write.hpp>

#include "common/files/digest.h"
#include "scheduler/http/server.h"
#include "tests/support/refusal.h"
#include "tests/system/team.h"

namespace emosweep {
namespace {

using testing::HasSubstr;
using testing::UnorderedElementsAre;

using Accounts = Team;

TEST_F(Accounts, EveryRouteIsOpenToItsRolesAlone) {
  start({"--slots", "0"});
  std::map<std::string, Browser> callers{
      {"nobody", {up->url()}},
      {"wrong", client("wrong")},
      {"worker", client(ask({"token", "create", "w", "--worker"})["token"])},
      {"viewer", client(add_user("vera", "viewer"))},
      {"member", client(add_user("max", "member"))}};
  std::map<std::string, Words> open;  // But what a user only reads.
  for (const Json described = api().get("/openapi.json");
       const auto& [pattern, operations] : described["paths"].items()) {
    std::string path = pattern;
    if (const std::size_t brace = path.find('{'); brace != std::string::npos) {
      path.replace(brace, path.find('}') + 1 - brace, "99");
    }
    for (const auto& [method, operation] : operations.items()) {
      const Words roles = operation["x-roles"];
      for (auto& [role, caller] : callers) {
        caller.url = up->url();
        const int status =
            caller.send(boost::to_upper_copy(method), path, method == "get" ? "" : "{}").status;
        const bool is_open = status != 401 && status != 403;
        EXPECT_LT(status, 500) << method << path;
        EXPECT_EQ(is_open, roles.empty() || std::ranges::contains(roles, role)) << role << path;
        if (is_open && (role == "nobody" || !roles.empty()) &&
            (role != "viewer" || method != "get")) {
          open[role].push_back(operation["operationId"]);
        }
      }
    }
  }
  EXPECT_THAT(open["nobody"], UnorderedElementsAre("get_health", "get_liveness", "get_openapi",
                                                   "sign_in", "sign_out"));
  EXPECT_THAT(open["worker"], UnorderedElementsAre("get_file", "put_file", "get_assignment",
                                                   "join_worker", "get_status"));
  EXPECT_THAT(open["viewer"], UnorderedElementsAre("add_token", "revoke_token"));
  for (const char* name : {"add_user", "remove_user", "limit_project", "open_project",
                           "drain_worker", "join_worker", "get_assignment"}) {
    EXPECT_THAT(open["member"], testing::Not(testing::Contains(name)));
  }
}

TEST_F(Accounts, OnlyItsOwnerOrAnAdminChangesASweepOrRemovesADataset) {
  start({"--slots", "0"});
  const std::string ann = add_user("ann", "member");
  const std::string bob = add_user("bob", "member");
  become(ann);
  EXPECT_EQ(ask({"submit", sweep_file()})["owner"], "ann");
  become(bob);
  for (const char* verb : {"cancel", "pause", "resume", "retry"}) {
    expect_refusals({{{verb, "1"}, "sweep 1 is ann's"}});
  }
  expect_refusals({{{"dataset", "rm", "sample", "--yes"}, "only its owner or an admin"},
                   {{"token", "create", "w", "--worker"}, "only an admin"},
                   {{"token", "revoke", "2"}, "there is no token '2'"}});
  become(ann);
  EXPECT_EQ(ask({"pause", "1"})["state"], "paused");
  become("");
  EXPECT_EQ(ask({"cancel", "1"})["state"], "cancelled");
}

TEST_F(Accounts, ALimitedProjectsDataAndAllThatIsMadeFromItAreForItsMembers) {
  start();
  const std::string ann = add_user("ann", "member");
  const std::string bob = add_user("bob", "member");
  ask({"project", "limit", "usc", "ann"});
  become(ann);
  write_file(home / "licensed.csv", read_file("examples/sample.csv") + "61,A,Secret,joy,test\n");
  expect_refusals({{{"dataset", "add", "licensed", home / "licensed.csv", "--project", "ucs"},
                    "no limited project 'ucs'"}});
  const std::string digest =
      ask({"dataset", "add", "licensed", home / "licensed.csv", "--project", "usc"})["digest"];
  ask({"submit", sweep_file(), "--set", "dataset=licensed", "--wait"});
  ask({"submit", sweep_file("project: usc"), "--wait"});
  ask({"export", "1", home / "model"});
  const std::string weights = job(3)["outputs"]["weights.safetensors"];

  become(bob);
  const HttpClient outsider(up->url() + "/api/v1", bob);
  EXPECT_EQ(ask({"dataset", "ls"}).size(), 1);
  for (const char* list : {"/sweeps", "/jobs", "/projects"}) {
    EXPECT_EQ(outsider.get(list), Json::array()) << list;
  }
  for (const std::string& path :
       Words{"/datasets/licensed", "/sweeps/1", "/sweeps/4", "/sweeps/tiny/report",
             "/sweeps/1/model", "/jobs?sweep=1", "/jobs/3", "/jobs/3/log", "/jobs/3/curves",
             "/jobs/3/predictions", "/jobs/3/dialogues", "/jobs/6/model", "/jobs/6/model.zip",
             "/sweeps/1/leaderboard", "/sweeps/1/sample", "/sweeps/1/curves",
             "/datasets/licensed/leaderboard", "/files/" + digest, "/files/" + weights}) {
    EXPECT_EQ(status_of([&] { outsider.get(path); }), 404) << path;
  }
  EXPECT_EQ(outsider.get("/datasets/sample/leaderboard")["total"], 0);
  for (const char* path : {"/sweeps/1", "/jobs/3"}) {
    EXPECT_EQ(client(bob).send("PATCH", path, "{}").status, 404);
  }
  EXPECT_THAT(refusal_of([&] {
                outsider.post("/datasets", dump_json({{"name", "mine"}, {"digest", digest}}));
              }),
              HasSubstr("has not been uploaded"));
  expect_refusals(
      {{{"submit", sweep_file(), "--set", "dataset=licensed"}, "there is no dataset"},
       {{"submit", sweep_file(), "--set", "project=usc"}, "is limited to its members"}});
  become("");
  ask({"project", "open", "usc"});
  EXPECT_EQ(outsider.get("/sweeps").size(), 2);
}

TEST_F(Accounts, TokensAreStoredHashedAndStopWorkingWhenRevoked) {
  start({"--slots", "0", "--lease", "1"});
  const Json vera = ask({"user", "add", "vera", "--role", "viewer"});
  Service lender(worker("worker"));
  wait_until("it has joined", [&] { return !ask({"workers"}).empty(); });
  ask({"token", "revoke", dump_json(ask({"token", "ls"}).back()["id"])});
  EXPECT_EQ(lender.wait().code(), 2);

  const auto is_on_disk = [&](const std::string& text) {
    return run({"/bin/grep", {"-rqF", text, home / "data/postgres"}}).code == 0;
  };
  EXPECT_TRUE(is_on_disk(Digest::of(vera["token"].get<std::string>()).hex()));
  EXPECT_FALSE(is_on_disk(vera["token"]));

  const HttpClient admin = api();
  EXPECT_EQ(ask({"login", vera["link"]})["role"], "viewer");
  expect_refusals({{{"submit", sweep_file()}, "the token has the role viewer"}});
  admin.remove("/users/vera");
  expect_refusals({{{"sweeps"}, "no valid token"}});
  EXPECT_THAT(refusal_of([&] { admin.remove("/users/admin"); }), HasSubstr("stays as it is"));
}

TEST_F(Accounts, WithACertificateTheApiSpeaksOnlyHttps) {
  start_with_tls();
  const std::string link = ask({"user", "add", "ann", "--role", "admin"})["link"];
  ASSERT_THAT(link, testing::StartsWith("https://127.0.0.1:"));
  EXPECT_THAT(emosweep({"login", link}).err, HasSubstr("certificate"));
  EXPECT_THROW(HttpClient("http" + up->url().substr(5), "").get("/healthz"), Unavailable);

  EXPECT_THAT(Browser{up->url() + "/api/v1"}.sign_in(link).headers["set-cookie"],
              testing::AllOf(testing::StartsWith("__Host-"), testing::EndsWith("; Secure")));

  environment["SSL_CERT_FILE"] = environment["CURL_CA_BUNDLE"] = home / "cert";
  ask({"login", link});
  const Service lender(worker("worker"));
  EXPECT_EQ(ask({"submit", sweep_file(), "--wait"})["state"], "succeeded");
  expect_refusals({{{"up", "--dir", home / "other", "--port", "0", "--tls-cert", home / "cert",
                     "--tls-key", "LICENSE"},
                    "cannot serve TLS"}});
}

TEST(HttpServer, ClosesConnectionsThatAreTooManyOrTooSlow) {
  namespace asio = boost::asio;
  using namespace std::chrono_literals;
  const ScratchFolder folder;
  HttpServer server("127.0.0.1", 0, {}, {.connections = 2, .for_a_head = 1s, .for_a_piece = 1s});
  server.serve(
      [](const Request&) {
        return Endpoint{99, false, [](const Request&) { return Response{Json(true)}; }};
      },
      folder.path());
  asio::io_context context;
  std::vector<asio::ip::tcp::socket> slow;
  for (const std::string_view start :
       {"GET / HT", "POST / HTTP/1.1\r\nContent-Length: 99\r\n\r\n"}) {
    slow.emplace_back(context).connect(
        {asio::ip::address_v4::loopback(), static_cast<std::uint16_t>(server.port())});
    asio::write(slow.back(), asio::buffer(start));
  }
  const HttpClient client(fmt::format("http://127.0.0.1:{}", server.port()), "");
  EXPECT_THROW(client.get("/"), Unavailable);
  for (auto& socket : slow) {
    boost::system::error_code closed;
    for (int sent = 0; !closed; std::this_thread::sleep_for(100ms)) {
      ASSERT_LT(++sent, 50) << "a trickle keeps it open";
      asio::write(socket,
                  asio::buffer(std::string_view(
                      &socket == slow.data() && sent == 1 ? "TP/1.1\r\nX: " : "x")),
                  closed);
    }
  }
  EXPECT_EQ(client.get("/"), true);
}

}  // namespace
}  // namespace emosweep
