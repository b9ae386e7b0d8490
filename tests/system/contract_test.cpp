#include "common/base/environment.h"
#include "scheduler/http/server.h"
#include "tests/support/outside.h"
#include "tests/system/team.h"

namespace emosweep {
namespace {

using Contract = Team;

TEST_F(Contract, SchemathesisFindsNoFailureAndNothingUndescribed) {
  const auto clients = environment_variable("EMOSWEEP_CLIENTS");
  if (!clients) {
    GTEST_SKIP() << "EMOSWEEP_CLIENTS is not set; `make test` sets it";
  }
  // A made-up sweep must neither fetch an encoder nor train.
  HttpServer hub("127.0.0.1", 0);
  hub.serve([](const Request&) -> Endpoint { throw HttpError(404, "Not found"); }, home.path());
  environment["HF_ENDPOINT"] = fmt::format("http://127.0.0.1:{}", hub.port());
  environment["HF_HUB_OFFLINE"] = "0";
  environment["HF_HUB_CACHE"] = home / "hub";
  start({"--slots", "0"});
  {
    const Service lender(worker("worker"));
    ask({"submit",
         sweep_file("variants: {full: {}, plain: {attention: none}}\nkeep_weights: all\nseeds: 2"),
         "--wait"});
  }
  ask({"dataset", "add", "spare", "examples/sample.csv"});
  ask({"submit", sweep_file("name: spare")});
  ask({"cancel", "spare"});
  const Ran ran = run({*clients + "/bin/python",
                       {"-B", "tests/system/contract.py", up->url(), home / "data/admin.token",
                        std::to_string(scale_from("EMOSWEEP_EXAMPLES", 4))},
                       {{"HYPOTHESIS_STORAGE_DIRECTORY", home / "hypothesis"}, {"no_proxy", "*"}}});
  EXPECT_EQ(ran.code, 0) << ran.out << ran.err;
}

}  // namespace
}  // namespace emosweep
