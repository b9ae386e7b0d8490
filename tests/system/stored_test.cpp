// Each folder of tests/stored is what one release stored: a database, its files and a model folder.
// Sweep 1 has ended. Sweep 4 is its twin, and was paused with a checkpoint.

#include "cli/server/postgres.h"
#include "tests/system/stack.h"

namespace emosweep {
namespace {

namespace fs = std::filesystem;

class Stored : public System, public testing::WithParamInterface<int> {
 protected:
  fs::path stored = fs::path("tests/stored") / std::to_string(GetParam());
};
INSTANTIATE_TEST_SUITE_P(Release, Stored, testing::Values(1), testing::PrintToStringParamName());

TEST_P(Stored, ItsDatabaseDatasetAndCheckpointOpenWhole) {
  const cli::EmbeddedPostgres postgres(home.path());
  const Ran restored = run({"/bin/sh",
                            {"-c", R"(psql -Xq -v ON_ERROR_STOP=1 -f "$0" "$1")",
                             stored / "database.sql", postgres.address()}});
  ASSERT_EQ(restored.code, 0) << restored.err;
  fs::create_directory(home / "data");
  fs::copy(stored / "files", home / "data/files");
  Service service(scheduler(postgres.address()));
  use(service);
  const Json rows = ask({"report", "1"})["rows"];
  const Json old_rows = parse_json(read_file(stored / "report.json"))["rows"];
  ASSERT_EQ(rows.size(), old_rows.size());
  for (std::size_t index = 0; index < rows.size(); ++index) {
    for (const auto& [key, value] : old_rows[index].items()) {
      EXPECT_EQ(rows[index][key], value) << key;
    }
  }
  EXPECT_EQ(emosweep({"predictions", "3"}).out, read_file(stored / "predictions.csv"));

  const Service lender(worker("worker", {}, service.url()));
  ask({"resume", "4"});
  ask({"watch", "4"});
  EXPECT_THAT(emosweep({"logs", "6"}).out, testing::HasSubstr("resuming epoch"));
  EXPECT_NEAR(job(6)["metrics"]["test.loss"], job(3)["metrics"]["test.loss"], 1e-3);
}

TEST_P(Stored, ItsModelFolderPredictsAsItDid) {
  std::vector<std::string> predicted;
  for (const Json& row : ask({"predict", stored / "model", "examples/sample.csv"})) {
    if (row["split"] == "test") {
      predicted.push_back(fmt::format(",{},{}\n", row["label"].get<std::string>(),
                                      row["predicted"].get<std::string>()));
    }
  }
  EXPECT_THAT(
      read_file(stored / "predictions.csv"),
      testing::MatchesRegex(fmt::format("[^\n]*\n[^\n]*{}", fmt::join(predicted, "[^\n]*"))));
}

}  // namespace
}  // namespace emosweep
