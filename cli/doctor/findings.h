#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "cli/doctor/commands.h"
#include "common/base/json.h"

// What `doctor` finds.

namespace emosweep::cli {

enum class Verdict { ok, warning, failure };
constexpr auto names_of(Verdict) {
  return std::to_array<std::string_view>({"ok", "warning", "failure"});
}

struct Finding {
  std::string check;
  Verdict status = Verdict::ok;
  std::string message;
  std::string remedy;  // Empty only if it is ok.
};
EMOSWEEP_JSON(Finding, check, status, message, remedy)

using Findings = std::vector<Finding>;

// The trainer and the GPUs. These contact nobody.
void examine_training(Findings& findings);

// What a server here would need. The only one contacted is the database that the options name.
void examine_place(const ServerPlace& place, Findings& findings);
Finding examine_port(int port);

// Contacts the scheduler, and the workers that it lists. Returns whether it answered.
bool examine_scheduler(const DoctorOptions& options, Findings& findings);

// By the statement database_facts.
Finding judge_database(const char* check, const Json& facts);
Finding judge_disk(const char* check, const std::string& name, std::uint64_t free_bytes,
                   std::uint64_t bytes);

}  // namespace emosweep::cli
