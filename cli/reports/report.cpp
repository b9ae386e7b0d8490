// report

#include "cli/connection.h"
#include "cli/output.h"
#include "cli/reports/commands.h"
#include "common/base/file.h"
#include "common/base/words.h"

namespace emosweep::cli {
namespace {

namespace fs = std::filesystem;

// Each of our files says so on its first line, so that a new set can replace an old one in a folder
// that also has the user's own.
void check_is_replaceable(const fs::path& file, std::string_view text) {
  const std::string_view mark = text.substr(0, text.find('\n'));
  if (fs::exists(file) && !read_file(file).starts_with(mark)) {
    throw InputError("{} is there and was not written by emosweep, so nothing is overwritten",
                     file.string());
  }
}

void save_paper(const Json& paper, const fs::path& folder, bool json) {
  const std::map<std::string, std::string> files = paper.at("files");
  std::vector<std::string> names;
  for (const auto& [name, text] : files) {
    if (name.contains('/')) {
      throw Error("the scheduler named a file {}, which is not in the folder", quote(name));
    }
    check_is_replaceable(folder / name, text);
    names.push_back(name);
  }
  if (std::error_code error; !fs::create_directories(folder, error) && error) {
    throw InputError("{}: {}", folder.string(), error.message());
  }
  for (const auto& [name, text] : files) {
    write_file(folder / name, text);
  }
  if (json) {
    print_json({{"folder", folder}, {"files", names}, {"differences", paper.at("differences")}});
    return;
  }
  print_line(
      fmt::format("Wrote {} to {}; `pdflatex results.tex` there sets them all.\n"
                  "Besides what always differs from the papers (see protocol.md):\n",
                  count_of(files.size(), "file"), folder.string()));
  for (const Json& difference : paper.at("differences")) {
    print_line("- " + plain(difference));
  }
}

}  // namespace

void report(const std::vector<std::string>& sweeps, const std::string& format,
            const ReportOptions& options) {
  Query query;
  for (const std::string& sweep : sweeps) {
    query.emplace_back("sweep", sweep);
  }
  const bool json = format == "json";
  if (options.paper) {
    if (options.baseline || options.metric || !options.sections.empty()) {
      throw InputError("--paper follows the papers, so it takes no --show, --baseline or --metric");
    }
    save_paper(connect().get("/report/paper", query), *options.paper, json);
    return;
  }
  query.emplace_back("format", format);
  for (const std::string& section : options.sections) {
    query.emplace_back("show", section);
  }
  if (json && options.sections.empty()) {
    query.emplace_back("show", "all");
  }
  if (options.baseline) {
    query.emplace_back("baseline", *options.baseline);
  }
  if (options.metric) {
    query.emplace_back("metric", *options.metric);
  }
  if (json) {
    print_json(connect().get("/report", query));
    return;
  }
  fmt::print("{}", printable(connect().get_text("/report", query)));
  if (format == "text" && options.sections.empty()) {
    print_line("- `report --show` adds classes, confusion, subsets, importance, compute or all");
  }
}

}  // namespace emosweep::cli
