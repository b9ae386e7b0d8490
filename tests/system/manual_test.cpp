#include "common/base/environment.h"
#include "tests/system/stack.h"

namespace emosweep {
namespace {

TEST(Manual, ItsCommandsRunAndItsLinksResolve) {
  const auto clients = environment_variable("EMOSWEEP_CLIENTS");
  if (!clients) {
    GTEST_SKIP() << "EMOSWEEP_CLIENTS is not set; `make test` sets it";
  }
  const ScratchFolder folder;
  const Ran ran =
      run({*clients + "/bin/python",
           {"-B", "-m", "pytest", "tests/manual", "--quiet", "--tb=short",
            "--disable-plugin-autoload", "-pno:cacheprovider", "--basetemp", folder / "tmp"},
           {{"EMOSWEEP", sibling_program("emosweep")}}});
  EXPECT_EQ(ran.code, 0) << ran.out << ran.err;
}

}  // namespace
}  // namespace emosweep
