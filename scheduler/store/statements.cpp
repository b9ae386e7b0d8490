#include "scheduler/store/statements.h"

#include <functional>
#include <map>
#include <sstream>
#include <utility>

#include "common/base/error.h"
#include "sql/files.h"

namespace emosweep {
namespace {

std::map<std::string, std::string, std::less<>> read_statements() {
  constexpr std::string_view mark = "-- ";
  std::map<std::string, std::string, std::less<>> statements;
  for (const EmbeddedFile& file : query_files()) {
    std::istringstream lines{std::string(file.text)};
    std::string name;
    bool in_comment = false;
    for (std::string line; std::getline(lines, line);) {
      // A comment may go on for more lines.
      if (const bool is_comment = line.starts_with(mark);
          !std::exchange(in_comment, is_comment) && is_comment) {
        name = line.substr(mark.size(), line.find(':') - mark.size());
        invariant(!statements.contains(name), "statements have different names");
      }
      statements[name].append(line).append("\n");
    }
  }
  return statements;
}

}  // namespace

const std::string& statement_text(std::string_view name) {
  static const auto statements = read_statements();
  const auto found = statements.find(name);
  invariant(found != statements.end(), "the statement is in sql/queries");
  return found->second;
}

}  // namespace emosweep
