#include "cli/slurm/client.h"

#include <algorithm>
#include <array>
#include <regex>
#include <sstream>
#include <utility>

#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fmt/ranges.h>
#include <unistd.h>

#include "common/base/file.h"
#include "common/base/words.h"
#include "common/process/child.h"

namespace emosweep::cli {
namespace {

using Words = std::vector<std::string>;

constexpr auto script = "worker.sh";

// sbatch hands its environment on to the job, and a user's defaults for the other programs could
// hide an allocation.
std::string run_slurm(const Words& words) {
  Command command{"/usr/bin/env", {"-u", "EMOSWEEP_TOKEN"}};
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (text.starts_with("SQUEUE_") || text.starts_with("SCANCEL_") || text.starts_with("SINFO_")) {
      command.arguments.insert(command.arguments.end(),
                               {"-u", std::string(text.substr(0, text.find('=')))});
    }
  }
  command.arguments.append_range(words);
  const auto [exit, output, errors] = run_to_end(command);
  if (exit.code() == 127) {
    throw InputError("{} is not on the PATH; run this on a login node of Slurm", words.front());
  }
  // scancel also fails, in silence, if no job fits its filters.
  if (!exit.succeeded() && (words.front() != "scancel" || !errors.empty())) {
    throw SlurmError(
        "{}", errors.empty() ? words.front() + " " + exit.describe() : boost::trim_copy(errors));
  }
  return output;
}

std::string quote_for_shell(const std::string& word) {
  return "'" + boost::replace_all_copy(word, "'", R"('\'')") + "'";
}

void check_sbatch_arguments(const Words& words) {
  struct Reserved {
    std::string_view name;
    std::string_view letter;
    std::string_view why;
  };
  constexpr auto logs = "logs go to --dir";
  constexpr auto shape = "each allocation is one worker on one node";
  constexpr auto reserved = std::to_array<Reserved>(
      {{"--time", "-t", "give --time before the `--`"},
       {"--job-name", "-J", "give --name before the `--`"},
       {"--signal", "--signal", "give --grace before the `--`"},
       {"--clusters", "-M", "set SLURM_CLUSTERS, which all of Slurm's programs follow"},
       {"--wait", "-W", "it would ask for one allocation at a time"},
       {"--output", "-o", logs},
       {"--error", "-e", logs},
       {"--chdir", "-D", logs},
       {"--array", "-a", shape},
       {"--wrap", "--wrap", shape},
       {"--nodes", "-N", shape}});
  for (auto word = words.begin(); word != words.end(); ++word) {
    const bool may_be_a_value =
        word != words.begin() && word[-1].starts_with('-') && !word[-1].contains('=');
    if (!word->starts_with('-') && !may_be_a_value) {
      throw InputError("{} is not an option of sbatch, and emosweep writes the script itself",
                       quote(*word));
    }
    const std::string next = word + 1 == words.end() ? "" : word[1];
    if (*word == "-N1" || *word == "--nodes=1" ||
        ((*word == "-N" || *word == "--nodes") && next == "1")) {
      continue;
    }
    const std::string flag = word->substr(0, word->find('='));
    for (const auto& [name, letter, why] : reserved) {
      // sbatch takes the start of a name for the name.
      if (flag.starts_with(letter) || (flag.size() > 3 && name.starts_with(flag))) {
        throw InputError("sbatch cannot be given {}: {}", name, why);
      }
    }
  }
}

}  // namespace

bool Allocation::has_failed() const {
  return state == "FAILED" || state == "NODE_FAIL" || state == "BOOT_FAIL" ||
         state == "OUT_OF_MEMORY" || state == "DEADLINE";
}

bool Allocation::has_ended() const {
  return has_failed() || state == "COMPLETED" || state == "CANCELLED" || state == "TIMEOUT" ||
         state == "PREEMPTED";
}

SlurmClient::SlurmClient(AllocationRequest request) : request_(std::move(request)) {
  if (!std::regex_match(request_.name, std::regex("[A-Za-z0-9][A-Za-z0-9._-]{0,31}"))) {
    throw InputError("--name is up to 32 letters, digits, dots, dashes and underscores, not {}",
                     quote(request_.name));
  }
  if (request_.folder.string().contains('\n')) {
    throw InputError("--dir has a line break, which squeue cannot list");
  }
  check_sbatch_arguments(request_.sbatch_arguments);
}

void SlurmClient::write_script(const Words& command) const {
  Words quoted(command.size());
  std::ranges::transform(command, quoted.begin(), quote_for_shell);
  replace_private_file(request_.folder / script,
                       fmt::format("#!/bin/sh\nexec {} \"{}-$SLURM_JOB_ID@$SLURMD_NODENAME\"\n",
                                   fmt::join(quoted, " "), request_.name));
}

std::string SlurmClient::name_of_worker(AllocationId id) const {
  return fmt::format("{}-{}@", request_.name, id);
}

std::filesystem::path SlurmClient::log_of(AllocationId id) const {
  return request_.folder / fmt::format("{}.log", id);
}

std::string SlurmClient::sbatch(const std::string& mode) const {
  Words words{"sbatch",
              mode,
              "--job-name=" + request_.name,
              fmt::format("--time={}", request_.minutes),
              fmt::format("--signal=B:TERM@{}", request_.grace_seconds),
              "--nodes=1",
              "--no-requeue",
              "--chdir=" + request_.folder.string(),
              "--output=%j.log"};
  words.append_range(request_.sbatch_arguments);
  words.push_back(request_.folder / script);
  return run_slurm(words);
}

void SlurmClient::try_out() const {
  sbatch("--test-only");
}

// A site's wrapper may print a banner first.
AllocationId SlurmClient::submit() const {
  const std::string answer = sbatch("--parsable");
  std::smatch id;
  if (!std::regex_search(answer, id, std::regex("(?:^|\n)([0-9]{1,18})(;.*)?\n$"))) {
    throw SlurmError("sbatch named no job: {}", answer);
  }
  return std::stoll(id[1]);
}

// The name alone does not tell: Slurm also calls `srun emosweep train` "emosweep".
std::map<AllocationId, Allocation> SlurmClient::list() const {
  std::istringstream lines(run_slurm({"squeue", "--noheader", "--all", "--states=all",
                                      fmt::format("--user={}", getuid()), "--name=" + request_.name,
                                      "--format=%A|%T|%N|%r|%o"}));
  const auto is_ours = [own = request_.folder / script](const std::filesystem::path& program) {
    std::error_code missing;
    return program == own || std::filesystem::equivalent(program, own, missing);
  };
  const std::regex row(R"(([0-9]{1,18})\|(.*?)\|(.*?)\|(.*?)\|)");
  std::map<AllocationId, Allocation> allocations;
  for (std::string line; std::getline(lines, line);) {
    if (std::smatch cells;
        std::regex_search(line, cells, row, std::regex_constants::match_continuous) &&
        is_ours(cells.suffix().str())) {
      allocations[std::stoll(cells[1])] = {.state = cells[2], .reason = cells[4], .node = cells[3]};
    }
  }
  return allocations;
}

void SlurmClient::cancel_if_pending(AllocationId id) const {
  run_slurm({"scancel", "--quiet", "--state=PENDING", std::to_string(id)});
}

// Unlike a cancellation, this starts no countdown to SIGKILL.
void SlurmClient::ask_to_leave(AllocationId id) const {
  run_slurm(
      {"scancel", "--quiet", "--state=RUNNING", "--batch", "--signal=TERM", std::to_string(id)});
}

void SlurmClient::cancel(AllocationId id) const {
  run_slurm({"scancel", "--quiet", std::to_string(id)});
}

std::vector<std::string> list_slurm_nodes() {
  std::istringstream names(run_slurm({"sinfo", "--noheader", "--Node", "--format=%n"}));
  return {std::istream_iterator<std::string>(names), {}};
}

int parse_minutes(const std::string& time) {
  constexpr int minute = 60;
  constexpr int hour = 60 * minute;
  constexpr int day = 24 * hour;
  // With the seconds that each of its numbers counts.
  const std::map<std::string, std::vector<std::int64_t>> forms{{"#", {minute}},
                                                               {"#:#", {minute, 1}},
                                                               {"#:#:#", {hour, minute, 1}},
                                                               {"#-#", {day, hour}},
                                                               {"#-#:#", {day, hour, minute}},
                                                               {"#-#:#:#", {day, hour, minute, 1}},
                                                               {"#s", {1}},
                                                               {"#m", {minute}},
                                                               {"#h", {hour}},
                                                               {"#d", {day}}};
  const std::regex number("[0-9]{1,7}");
  const auto form = time.size() < 40 && !time.contains('#')
                        ? forms.find(std::regex_replace(time, number, "#"))
                        : forms.end();
  std::int64_t seconds = 0;
  if (form != forms.end()) {
    std::sregex_iterator next(time.begin(), time.end(), number);
    for (const std::int64_t unit : form->second) {
      seconds += unit * std::stoll(next++->str());
    }
  }
  if (seconds <= 0 || seconds > 365 * day) {
    throw InputError("--time is up to a year, as in 90 (minutes), 4:00:00, 2-12 or 4h, not {}",
                     quote(time));
  }
  return (seconds + minute - 1) / minute;
}

}  // namespace emosweep::cli
