#pragma once

#include <string>

#include "common/base/stopwatch.h"

namespace emosweep::cli {

// Progress on standard error. A terminal gets one line that is redrawn. A log gets a line when the
// news changes, and now and then.
class ProgressLine {
 public:
  ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { clear(); }

  bool is_terminal() const { return is_terminal_; }

  void show(double progress, const std::string& news, const std::string& time_left);
  // Makes room for other output.
  void clear() const;

 private:
  bool is_terminal_;
  std::string last_news_;
  Stopwatch since_last_;
};

}  // namespace emosweep::cli
