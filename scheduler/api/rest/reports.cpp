#include "scheduler/api/rest/reports.h"

#include <algorithm>

#include "scheduler/api/rest/handlers.h"
#include "scheduler/report/formats.h"
#include "scheduler/report/paper/paper.h"

namespace emosweep {
namespace {

constexpr std::size_t most_sweeps = 100;

std::set<Section> read_sections(const Call& call, Format format) {
  const std::vector<std::string> shown = call.texts("show");
  if (shown.empty() && format == Format::json) {
    return {Section::importance};
  }
  std::set<Section> sections;
  for (const std::string& name : shown) {
    if (name == "all") {
      std::ranges::transform(names_of(Section()), std::inserter(sections, sections.end()),
                             parse_enum<Section>);
    } else {
      sections.insert(parse_enum<Section>(name));
    }
  }
  return sections;
}

// A sweep that is named twice counts once.
std::vector<SweepResults> load_sweeps(const Call& call, const std::vector<std::string>& names,
                                      const ReportRequest& request) {
  if (names.empty() || names.size() > most_sweeps) {
    throw InputError("a report takes 1 to {} sweeps, not {}", most_sweeps, names.size());
  }
  Transaction transaction = call.services.database.begin();
  std::set<SweepId> seen;
  std::vector<SweepResults> sweeps;
  for (const std::string& name : names) {
    if (const SweepId id = find_sweep(call, transaction, name); seen.insert(id).second) {
      sweeps.push_back(load_results(transaction, id, request));
    }
  }
  return sweeps;
}

Response answer(const Call& call, const std::vector<std::string>& names) {
  struct FileKind {
    const char* media_type;
    const char* extension;
  };
  static const std::map<Format, FileKind> kinds{{Format::text, {"text/plain", "txt"}},
                                                {Format::md, {"text/markdown", "md"}},
                                                {Format::latex, {"text/x-tex", "tex"}},
                                                {Format::csv, {"text/csv", "csv"}}};
  const auto format = parse_enum<Format>(call.text("format").value_or("json"));
  const ReportRequest request{read_sections(call, format), call.text("baseline"),
                              call.text("metric")};
  const auto report = make_report(load_sweeps(call, names, request), request);
  if (format == Format::json) {
    return {report_json(report)};
  }
  const auto [media_type, extension] = kinds.at(format);
  return as_download(text_response(write_report(report, request.sections, format),
                                   fmt::format("{}; charset=utf-8", media_type)),
                     fmt::format("{}.{}", report.front().sweeps.front().name, extension));
}

Response get_report(const Call& call) {
  return answer(call, {call.subject});
}

Response get_joint_report(const Call& call) {
  return answer(call, call.texts("sweep"));
}

Response get_paper(const Call& call) {
  return {Json(write_paper(load_sweeps(call, call.texts("sweep"), {{Section::classes}})))};
}

}  // namespace

SweepResults load_results(Transaction& transaction, SweepId id, const ReportRequest& request) {
  const SweepFacts facts = transaction.one("sweep_facts", id);
  if (facts.variants.empty()) {
    throw HttpError(409, "sweep {} has no variant to report", id);
  }
  SweepResults results{facts, {transaction.one("train_jobs", id), facts.objective}};
  const Json described = results.described_configs();
  for (const Json& config : transaction.rows("config_facts", described)) {
    config.get_to(results.configs[config.at("job")]);
  }
  for (const Json& seed :
       transaction.rows("seed_results", results.reported_jobs(), request.needs_analyses())) {
    seed.get_to(results.seeds[seed.at("job")]);
  }
  if (request.sections.contains(Section::importance)) {
    if (const auto early = transaction.find("early_scores", described, facts.objective.metric)) {
      early->get_to(results.early.emplace());
    }
  }
  if (request.sections.contains(Section::compute)) {
    Json(transaction.rows("time_spent", id)).get_to(results.time);
  }
  return results;
}

Handlers report_handlers() {
  return {
      {"get_report", get_report}, {"get_joint_report", get_joint_report}, {"get_paper", get_paper}};
}

}  // namespace emosweep
