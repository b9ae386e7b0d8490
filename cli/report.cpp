#include <algorithm>

#include "cli/commands.h"
#include "cli/login.h"
#include "cli/output.h"
#include "cli/table.h"
#include "common/base/words.h"

namespace emosweep::cli {
namespace {

std::string p_value(const Json& p) {
  if (p.is_null()) {
    return "-";
  }
  return p < 0.001 ? "<0.001" : fmt::format("{:.3f}", p.get<double>());
}

Table tabulate(const Json& report) {
  const std::string metric = report["metric"];
  Table table(
      {"variant", "best settings", "seeds", "validation", "test", "Δ", "95% interval", "p"});
  for (const Json& row : report["rows"]) {
    const auto of = [&](const char* key) { return score(metric, row[key]); };
    const auto signed_of = [&](const char* key) { return score(metric, row[key], true); };
    table.add({row["variant"], list_settings(row["settings"], row["searched"]), plain(row["n"]),
               of("validation_mean"),
               row["std"].is_null() ? of("mean") : of("mean") + " ± " + of("std"),
               signed_of("delta"),
               row["p"].is_null()
                   ? "-"
                   : fmt::format("[{}, {}]", signed_of("delta_low"), signed_of("delta_high")),
               p_value(row["p"])});
  }
  return table;
}

std::string title(const Json& report) {
  return fmt::format("{} (sweep {}): {} on {}", plain(report["name"]), plain(report["sweep"]),
                     plain(report["metric"]), plain(report["dataset"]));
}

std::vector<std::string> footnotes(const Json& report) {
  std::vector<std::string> notes{
      "mean ± standard deviation over seeds; epochs and settings were chosen on validation"};
  const auto is_tested = [](const Json& row) { return !row["p"].is_null(); };
  if (std::ranges::any_of(report["rows"], is_tested)) {
    notes.emplace_back("Δ is from the first row, with Welch's interval; p is Holm-corrected");
  }
  if (!report["device"].is_null() && !report["precision"].is_null()) {
    notes.push_back(fmt::format("trained on {} in {}, with {} a job", plain(report["device"]),
                                plain(report["precision"]), count_of(report["ranks"], "rank")));
  }
  notes.insert(notes.end(), report["notes"].begin(), report["notes"].end());
  return notes;
}

std::string render(const Json& report, bool markdown) {
  const Table table = tabulate(report);
  std::string text =
      markdown ? fmt::format("### {}\n\n{}\n", escape_markdown(title(report)), table.markdown())
               : fmt::format("{}\n\n{}\n", title(report), table.text());
  for (const std::string& note : footnotes(report)) {
    text += "\n- " + (markdown ? escape_markdown(note) : note);
  }
  return text;
}

}  // namespace

void report(const std::vector<std::string>& sweeps, const std::string& format,
            const ReportOptions& /*options*/) {
  const HttpClient api = connect();
  Json reports = Json::array();
  for (const std::string& sweep : sweeps) {
    reports.push_back(api.get(sweep_path(sweep) + "/report"));
  }
  if (format == "json") {
    print_json(reports.size() == 1 ? reports.front() : reports);
    return;
  }
  std::vector<std::string> texts;
  for (const Json& one : reports) {
    texts.push_back(render(one, format == "md"));
  }
  print_line(fmt::to_string(fmt::join(texts, "\n\n")));
}

}  // namespace emosweep::cli
