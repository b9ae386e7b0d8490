#include <atomic>

#include "common/files/encoder.h"
#include "scheduler/api/server.h"
#include "tests/support/refusal.h"
#include "tests/system/stack.h"

namespace emosweep {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// A Hugging Face on loopback, whose models "a/roberta" and "a/bert" have a configuration and other
// files that are not what they should be.
class Download : public System {
 protected:
  Download() {
    const auto answer = [this](const Request& request) -> Response {
      const std::string path = fmt::to_string(fmt::join(request.segments, "/"));
      ++requests;
      if (path.find("a/roberta/") == std::string::npos &&
          path.find("a/bert/") == std::string::npos) {
        throw HttpError(404, "Repository not found");
      }
      if (path.ends_with("revision/main")) {
        return {Json{{"sha", "abc123"}}};
      }
      return {Json{{"model_type", request.segments[1]}, {"hidden_size", 16}}};
    };
    hub->serve([=](const Request&) { return Endpoint{.answer = answer}; }, home.path());
    setenv("HF_ENDPOINT", url().c_str(), 1);
    setenv("HF_HUB_CACHE", (home / "hub").c_str(), 1);
  }

  ~Download() override {
    for (const char* name : {"HF_ENDPOINT", "HF_HUB_CACHE", "HF_HUB_OFFLINE"}) {
      unsetenv(name);
    }
  }

  std::string url() const { return fmt::format("http://127.0.0.1:{}", hub->port()); }

  std::atomic<int> requests = 0;
  std::optional<HttpServer> hub{std::in_place, "127.0.0.1", 0};
};

TEST_F(Download, AnEncoderIsFetchedOnceIntoTheStandardCacheAndThenWorksOffline) {
  EXPECT_EQ(HubEncoder("a/roberta").file("tokenizer.json"),
            home / "hub/models--a--roberta/snapshots/abc123/tokenizer.json");
  EXPECT_EQ(requests, 3);
  HubEncoder("a/roberta").file("tokenizer.json");
  EXPECT_EQ(requests, 4);

  setenv("HF_HUB_OFFLINE", "1", 1);
  EXPECT_EQ(HubEncoder("a/roberta").width(), 16);
  EXPECT_THROW(HubEncoder("a/roberta").file("model.safetensors"), Unavailable);
  EXPECT_EQ(requests, 4);
}

TEST_F(Download, AnEncoderThatIsMissingOrOfAnotherKindIsRefused) {
  EXPECT_THAT(refusal_of([] { HubEncoder("FacebookAI/roberta-bse"); }),
              HasSubstr("did you mean 'FacebookAI/roberta-base'?"));
  EXPECT_THAT(refusal_of([] { HubEncoder("a/bert"); }),
              HasSubstr("is 'bert'; an encoder needs 'roberta'"));
}

TEST_F(Download, BrokenWeightsFailTheEncodeJobAndThoseThatWaitForIt) {
  start();
  const Ran ran = emosweep({"submit", sweep_file(), "--set", "encoder.name=a/roberta", "--wait"});
  EXPECT_EQ(ran.code, 1);
  EXPECT_THAT(ran.err, AllOf(HasSubstr("job 1 (encode) failed"), HasSubstr("safetensors"),
                             HasSubstr("The end of its log")));
  EXPECT_THAT(job(2)["reason"].get<std::string>(), HasSubstr("its encode job, 1, failed"));
}

TEST_F(Download, TheToolchainRefusesAMicromambaThatIsNotThePinnedOne) {
  std::filesystem::create_directory(home / "bin");
  for (const char* tool : {"bash", "curl", "dirname", "mkdir", "rm", "sed", "sha256sum"}) {
    const Ran found = run({"/bin/sh", {"-c", fmt::format("command -v {}", tool)}});
    std::filesystem::create_symlink(found.out.substr(0, found.out.find('\n')), home / "bin" / tool);
  }
  const Ran ran = run({"deploy/toolchain.sh",
                       {home / "tools/cpu", "deploy/environment.yml"},
                       {{"PATH", home / "bin"},
                        {"MICROMAMBA_URL", url() + "/a/bert/micromamba"},
                        {"no_proxy", "*"}}});
  EXPECT_EQ(ran.code, 1);
  EXPECT_THAT(ran.err, HasSubstr("not the pinned micromamba"));
  EXPECT_TRUE(std::filesystem::is_empty(home / "tools"));
}

}  // namespace
}  // namespace emosweep
