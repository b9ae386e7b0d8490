#include <atomic>

#include "common/files/hub.h"
#include "scheduler/http/server.h"
#include "tests/support/outside.h"
#include "tests/support/refusal.h"
#include "tests/system/stack.h"

namespace emosweep {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// A Hugging Face on loopback, whose one model is "a/roberta".
class Download : public System {
 protected:
  Download() {
    std::filesystem::copy(tiny_roberta, served);
    const auto answer = [this](const Request& request) -> Response {
      const std::string path = fmt::to_string(fmt::join(request.segments, "/"));
      ++requests;
      if (is_busy) {
        throw HttpError(429, "Too many requests");
      }
      if (path == "api/models/a/roberta/revision/main") {
        return {Json{{"sha", "abc123"}}};
      }
      const std::filesystem::path file = served / request.segments.back();
      if (!path.starts_with("a/roberta/resolve/abc123/") || !std::filesystem::exists(file)) {
        throw HttpError(404, "Not found");
      }
      return {file};
    };
    hub->serve([=](const Request&) { return Endpoint{.answer = answer}; }, home.path());
    setenv("HF_ENDPOINT", url().c_str(), 1);
    setenv("HF_HUB_CACHE", (home / "hub").c_str(), 1);
  }

  void TearDown() override {
    for (const char* name : {"HF_ENDPOINT", "HF_HUB_CACHE", "HF_HUB_OFFLINE"}) {
      unsetenv(name);
    }
  }

  std::string url() const { return fmt::format("http://127.0.0.1:{}", hub->port()); }

  EncoderPaths fetch() const { return HubEncoder("a/roberta").fetch(home.path()); }

  std::filesystem::path served = home / "served";
  std::filesystem::path cached = home / "hub/models--a--roberta/snapshots/abc123";
  std::atomic<int> requests = 0;
  std::atomic<bool> is_busy = false;
  std::optional<HttpServer> hub{std::in_place, "127.0.0.1", 0};
};

TEST_F(Download, AnEncoderIsFetchedOnceIntoTheStandardCacheAndThenWorksOffline) {
  EXPECT_EQ(fetch().at("tokenizer.json"), cached / "tokenizer.json");
  EXPECT_EQ(requests, 4);
  fetch();
  EXPECT_EQ(requests, 5);

  setenv("HF_HUB_OFFLINE", "1", 1);
  EXPECT_EQ(fetch().size(), 3);
  EXPECT_THROW(HubEncoder("a/other"), Unavailable);
  EXPECT_EQ(requests, 5);
}

TEST_F(Download, AnEncoderThatIsMissingOrOfAnotherKindIsRefused) {
  EXPECT_THAT(refusal_of([] { HubEncoder("FacebookAI/roberta-bse"); }),
              HasSubstr("did you mean 'FacebookAI/roberta-base'?"));
  write_file(served / "config.json", R"({"model_type": "bert"})");
  EXPECT_THAT(refusal_of([&] { fetch(); }), HasSubstr(R"(is "bert"; an encoder needs "roberta")"));
}

TEST_F(Download, ACutOffDownloadQueuesNothingAndLeavesTheCacheSound) {
  start();
  const Words submit{"submit", sweep_file(), "--set", "encoder.name=a/roberta", "--wait"};
  const std::string weights = read_file(served / "model.safetensors");
  write_file(served / "model.safetensors", weights.substr(0, weights.size() / 2));
  EXPECT_THAT(emosweep(submit).err, HasSubstr("model.safetensors of a/roberta was cut off"));
  EXPECT_FALSE(std::filesystem::exists(cached / "model.safetensors"));
  EXPECT_EQ(ask({"sweeps"}), Json::array());

  write_file(served / "model.safetensors", weights);
  EXPECT_EQ(ask(submit)["state"], "succeeded");
}

TEST_F(Download, WithoutANetworkOnlyWhatIsCachedWorks) {
  fetch();
  hub.reset();
  EXPECT_EQ(fetch().size(), 3);
  const Ran ran = emosweep(
      {"train", sweep_file(), "--data", "examples/sample.csv", "--set", "encoder.name=a/other"});
  EXPECT_THAT(ran.err, AllOf(HasSubstr("cannot get a/other"), HasSubstr("emosweep encoder add")));
}

TEST_F(Download, ARateLimitIsNotTakenForAMissingModel) {
  fetch();
  is_busy = true;
  EXPECT_EQ(fetch().size(), 3);
  EXPECT_THROW(HubEncoder("a/other"), Unavailable);
}

TEST_F(Download, AnOlderTokenizerOfTwoFilesIsTheSameTokenizer) {
  const Json model = parse_json(read_file(served / "tokenizer.json"))["model"];
  std::vector<std::string> merges;
  for (const Json& pair : model["merges"]) {
    merges.push_back(fmt::to_string(fmt::join(pair.get<Words>(), " ")));
  }
  std::filesystem::remove(served / "tokenizer.json");
  write_file(served / "vocab.json", dump_json(model["vocab"]));
  write_file(served / "merges.txt",
             fmt::format("#version: 0.2\r\n{}\r\n", fmt::join(merges, "\r\n")));
  write_file(home / "text.yaml",
             "{model: roberta, settings: {encoder.name: a/roberta, epochs: 1}}");
  const Words train{"train", home / "text.yaml", "--data", "examples/sample.csv"};
  Words from_folder = train;
  from_folder.insert(from_folder.end(), {"--encoder", tiny_roberta});
  EXPECT_EQ(ask(train)["metrics"], ask(from_folder)["metrics"]);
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
                        {"MICROMAMBA_URL", url() + "/a/roberta/resolve/abc123/config.json"},
                        {"no_proxy", "*"}}});
  EXPECT_EQ(ran.code, 1);
  EXPECT_THAT(ran.err, HasSubstr("not the pinned micromamba"));
  EXPECT_TRUE(std::filesystem::is_empty(home / "tools"));
}

}  // namespace
}  // namespace emosweep
