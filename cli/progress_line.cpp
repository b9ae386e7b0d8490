#include "cli/progress_line.h"

#include <algorithm>
#include <cstdio>

#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/output.h"

namespace emosweep::cli {

ProgressLine::ProgressLine() : is_terminal_(isatty(STDERR_FILENO) != 0) {}

void ProgressLine::show(double progress, const std::string& news, const std::string& time_left) {
  const std::string text = fmt::format("{:3.0f}%  {}{}", 100 * progress, news, time_left);
  if (is_terminal_) {
    winsize window{};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    constexpr int bar = 20;
    const int filled = std::clamp(static_cast<int>(progress * bar), 0, bar);
    const int room = std::max(0, (window.ws_col > 0 ? window.ws_col : 80) - bar - 2);
    clear();
    fmt::print(stderr, "{:█<{}}{:░<{}} {:.{}}", "", filled, "", bar - filled,
               printable(text.substr(0, text.find('\n'))), room);
  } else if (news != last_news_ || since_last_.seconds() > 30) {
    print_remark(text);
    last_news_ = news;
    since_last_ = {};
  }
}

void ProgressLine::clear() const {
  std::fputs(is_terminal_ ? "\r\x1b[K" : "", stderr);
}

}  // namespace emosweep::cli
