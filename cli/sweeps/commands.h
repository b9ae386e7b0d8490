#pragma once

#include <optional>
#include <string>
#include <vector>

namespace emosweep::cli {

struct SubmitOptions {
  std::string file;
  std::vector<std::string> assignments;
  std::optional<std::string> seeds;
  bool dry_run = false;
  bool wait = false;
};

void submit(const SubmitOptions& options, bool json);
// The file may be left out.
void extend(const std::string& sweep, const SubmitOptions& options, bool json);
void sweeps(bool json);
// `verb` is cancel, pause, resume or retry.
void change_sweep(const std::string& verb, const std::string& sweep, bool json);
void watch(const std::string& sweep, bool json);

}  // namespace emosweep::cli
