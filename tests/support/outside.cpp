#include "tests/support/outside.h"

#include <cstdlib>
#include <string>

#include "common/base/error.h"
#include "common/base/file.h"

namespace emosweep {

std::filesystem::path reference_path(std::string_view relative) {
  const char* folder = std::getenv("EMOSWEEP_REFERENCE_DIR");
  return std::filesystem::absolute(folder != nullptr ? folder : "../shared") / relative;
}

int scale_from(const char* variable, int usual) {
  const char* value = std::getenv(variable);
  return value != nullptr ? std::stoi(value) : usual;
}

bool has_oracles() {
  return std::getenv("EMOSWEEP_ORACLE_PYTHON") != nullptr;
}

Json ask_oracle(std::string_view script, const Json& question) {
  const ScratchFolder folder;
  write_file(folder / "question", dump_json(question));
  const std::string command =
      fmt::format(R"("$EMOSWEEP_ORACLE_PYTHON" tests/oracles/{0} <'{1}/question' >'{1}/answer')",
                  script, folder.path().string());
  if (std::system(command.c_str()) != 0) {  // NOLINT(bugprone-command-processor)
    throw Error("the oracle {} failed", script);
  }
  return parse_json(read_file(folder / "answer"));
}

}  // namespace emosweep
