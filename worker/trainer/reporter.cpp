#include "worker/trainer/reporter.h"

#include <cmath>
#include <cstdio>

#include <fmt/format.h>

namespace emosweep {

void Reporter::progress(double fraction) {
  next_pulse_ = done_ == 0 ? decltype(next_pulse_)() : next_pulse_;  // The first step is news.
  done_ = std::lerp(part_.first, part_.second, fraction);
  pulse();
}

void Reporter::pulse() {
  if (const auto now = std::chrono::steady_clock::now(); now >= next_pulse_) {
    next_pulse_ = now + std::chrono::milliseconds(500);
    send_(Progressed{done_});
  }
}

void Reporter::tell(const TrainerEvent& event) const {
  if (leads_) {
    send_(event);
  }
}

void Reporter::log(std::string_view line) const {
  if (leads_) {
    fmt::print(stderr, "{}\n", line);
  }
}

bool Reporter::give_order(Order order) {
  (order == Order::stop ? wants_stop_ : wants_checkpoint_) = true;
  return takes_orders_;
}

Order Reporter::take_order() {
  takes_orders_ = true;
  if (wants_stop_) {
    return Order::stop;
  }
  return wants_checkpoint_.exchange(false) ? Order::checkpoint : Order::none;
}

}  // namespace emosweep
