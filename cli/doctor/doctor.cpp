// doctor

#include "cli/doctor/findings.h"
#include "cli/output.h"
#include "common/base/words.h"

namespace emosweep::cli {
namespace {

void print_finding(const Finding& finding) {
  print_line(fmt::format("{:<8} {:<16} {}", name_of(finding.status), finding.check,
                         one_line(finding.message)));
  if (!finding.remedy.empty()) {
    print_line(fmt::format("{:<25} → {}", "", finding.remedy));
  }
}

}  // namespace

void doctor(const DoctorOptions& options, bool json) {
  Findings findings;
  const bool has_scheduler = options.only != "machine" && examine_scheduler(options, findings);
  if (options.only != "scheduler") {
    examine_place(options.server, findings);
    if (!has_scheduler && !options.url) {
      findings.push_back(examine_port(options.port));
    }
    examine_training(findings);
  }

  const auto failures = std::ranges::count(findings, Verdict::failure, &Finding::status);
  if (json) {
    print_json({{"ok", failures == 0}, {"findings", findings}});
  } else {
    std::ranges::for_each(findings, print_finding);
  }
  if (failures > 0) {
    throw Error("{} failed", count_of(failures, "check"));
  }
}

}  // namespace emosweep::cli
