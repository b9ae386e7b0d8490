#include "common/files/digest.h"
#include "scheduler/api/web_app.h"
#include "scheduler/http/server.h"
#include "tests/system/team.h"

namespace emosweep {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Sessions : public Team {
 protected:
  // It names one host whatever the port, as one that comes through a proxy does.
  Browser signed_in(const std::string& secret, const std::string& host = "lab.test") {
    Browser browser{up->url() + "/api/v1", {{"Host", host}}};
    EXPECT_EQ(browser.sign_in(secret).status, 200);
    return browser;
  }

  int status(Browser browser) {
    browser.url = up->url() + "/api/v1";
    return browser.get("/me").status;
  }
};

TEST_F(Sessions, TheLinkOfUpSignsInForADayAndIsGoodForNothingElse) {
  start({"--slots", "0"});
  const std::string link = up->announced()["link"];
  ASSERT_THAT(link, testing::StartsWith(up->url() + "/#token="));
  const std::string ticket = link.substr(link.find('=') + 1);
  Browser browser{up->url() + "/api/v1"};
  EXPECT_THAT(browser.sign_in(link).headers["set-cookie"],
              AllOf(HasSubstr("; HttpOnly"), HasSubstr("; SameSite=Strict"), Not(HasSubstr(ticket)),
                    Not(HasSubstr("Secure"))));
  EXPECT_EQ(browser.get("/me").json()["name"], "admin");

  const std::string cookie = browser.headers["Cookie"];
  const std::string name = cookie.substr(0, cookie.find('=') + 1);
  EXPECT_EQ(status(client(ticket)), 401);
  EXPECT_EQ(status({"", {{"Cookie", name + ticket}}}), 401);
  EXPECT_EQ(Browser{browser.url}.sign_in(cookie).status, 401);
  EXPECT_THAT(sql("TABLE sessions"), Not(HasSubstr(cookie.substr(name.size()))));

  sql("UPDATE sessions SET expires_at = expires_at - interval '1 day'");
  EXPECT_EQ(Browser{browser.url}.sign_in(link).status, 401);
  EXPECT_EQ(status(browser), 200);
  sql("UPDATE sessions SET expires_at = expires_at - interval '29 days'");
  EXPECT_EQ(status(browser), 401);
  EXPECT_EQ(browser.sign_in(ask({"token", "create", "w", "--worker"})["token"]).status, 403);
}

TEST_F(Sessions, OutliveARestartAndEndWithTheirToken) {
  start({"--slots", "0"});
  const Browser admin = signed_in(up->announced()["link"]);
  const Browser ann = signed_in(ask({"user", "add", "ann", "--role", "member"})["link"]);
  const std::string bobs = add_user("bob", "viewer");
  const Browser bob = signed_in(bobs);
  const Browser bobs_other = signed_in(bobs);
  EXPECT_EQ(Browser(bobs_other).send("DELETE", "/session").status, 200);
  restart({"--slots", "0"});
  EXPECT_THAT((std::vector{status(admin), status(ann), status(bob), status(bobs_other)}),
              testing::ElementsAre(200, 200, 200, 401));

  ask({"token", "revoke", dump_json(ask({"token", "ls"}).back()["id"])});
  EXPECT_EQ(status(bob), 401);
  ask({"user", "rm", "ann"});
  add_user("ann", "member");
  EXPECT_EQ(status(ann), 401);
  std::filesystem::remove(home / "data/admin.token");
  restart({"--slots", "0"});
  EXPECT_EQ(status(admin), 401);
}

TEST_F(Sessions, OtherOriginsCannotWriteAndEachServerHasItsCookie) {
  start({"--slots", "0"});
  const std::string token = add_user("ann", "member");
  const Browser ann = signed_in(token, "lab.test:1");
  const std::vector<std::pair<std::map<std::string, std::string>, bool>> pages{
      {{{"Sec-Fetch-Site", "same-origin"}, {"Origin", "https://proxy.test"}}, true},
      {{{"Origin", "http://lab.test:1"}}, true},
      {{{"Sec-Fetch-Site", "same-site"}}, false},
      {{{"Sec-Fetch-Site", "cross-site"}}, false},
      {{{"Origin", "http://lab.test:2"}}, false},
      {{{"Origin", "null"}}, false}};
  for (const auto& [headers, is_own] : pages) {
    Browser page = ann;
    page.headers.insert(headers.begin(), headers.end());
    EXPECT_EQ(page.send("POST", "/tokens", R"({"name": "x"})").status, is_own ? 201 : 403);
    if (!is_own) {
      EXPECT_EQ(page.sign_in(token).status, 403);
      EXPECT_EQ(page.send("DELETE", "/session").status, 403);
    }
  }

  Browser both = signed_in(add_user("bob", "viewer"), "lab.test:2");
  both.headers["Cookie"] += "; " + ann.headers.at("Cookie");
  EXPECT_EQ(both.get("/me").json()["name"], "bob");
  both.headers["Host"] = "lab.test:1";
  EXPECT_EQ(both.get("/me").json()["name"], "ann");
}

TEST_F(Sessions, AStoredFileCannotRunAsAPage) {
  start({"--slots", "0"});
  const std::string page = "<!doctype html><script>alert(1)</script>";
  const std::string path = "/files/" + Digest::of(page).hex();
  ASSERT_EQ(client().send("PUT", path, page).status, 200);
  Answer answer = client().get(path);
  EXPECT_EQ(answer.body, page);
  EXPECT_EQ(answer.headers["content-type"], "application/octet-stream");
  EXPECT_EQ(answer.headers["x-content-type-options"], "nosniff");
  EXPECT_THAT(answer.headers["content-security-policy"], HasSubstr("sandbox"));
}

TEST(WebApp, IsServedFromItsFolderAlone) {
  const ScratchFolder home;
  HttpServer server("127.0.0.1", 0);
  server.serve(
      [&](const Request&) {
        return Endpoint{.answer = std::bind_front(serve_web_app, home / "web")};
      },
      home.path());
  Browser browser{fmt::format("http://127.0.0.1:{}", server.port())};
  EXPECT_THAT(browser.get("/").body, HasSubstr("`make build` builds it"));

  std::filesystem::create_directories(home / "web/assets");
  for (const char* name : {"secret", "web/index.html", "web/assets/a.js", "web/assets/a.js.gz"}) {
    write_file(home / name, name);
  }
  for (const std::string& path :
       Words{"/", "/sweeps/7?tab=jobs", "/..%2Fsecret", "/%00", "/" + std::string(300, 'x'),
             "/" + escape_segment((home / "secret").string())}) {
    Answer page = browser.get(path);
    EXPECT_EQ(page.body, "web/index.html") << path;
    EXPECT_EQ(page.headers["cache-control"], "no-cache");
    EXPECT_THAT(page.headers["content-security-policy"],
                AllOf(HasSubstr("default-src 'self'"), Not(HasSubstr("unsafe"))));
  }
  EXPECT_EQ(browser.get("/assets/gone.js").status, 404);
  Answer script = browser.send("HEAD", "/assets/a.js");
  EXPECT_EQ(script.headers["content-length"], "15");
  EXPECT_THAT(script.headers["content-type"], HasSubstr("text/javascript"));
  EXPECT_THAT(script.headers["cache-control"], HasSubstr("immutable"));
  browser.headers["Accept-Encoding"] = "gzip, br";
  EXPECT_EQ(browser.get("/assets/a.js").body, "web/assets/a.js.gz");
}

}  // namespace
}  // namespace emosweep
