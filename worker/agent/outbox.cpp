#include "worker/agent/outbox.h"

#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

namespace emosweep {
namespace {

constexpr std::size_t max_waiting_lines = 20'000;

// Few enough to keep a report of the longest lines within a message.
template <typename T>
std::vector<T> take_batch(std::deque<T>& waiting) {
  const auto end = waiting.begin() + std::min<std::size_t>(waiting.size(), 256);
  std::vector<T> batch(std::make_move_iterator(waiting.begin()), std::make_move_iterator(end));
  waiting.erase(waiting.begin(), end);
  return batch;
}

}  // namespace

void Outbox::add(const Progressed& progress) {
  const std::scoped_lock lock(mutex_);
  progress_ = progress.fraction;
}

void Outbox::add(const Measured& point) {
  const std::scoped_lock lock(mutex_);
  points_.push_back(point);
}

void Outbox::add(std::string line) {
  const std::scoped_lock lock(mutex_);
  lines_.push_back(std::move(line));
  if (lines_.size() > max_waiting_lines) {
    lines_.pop_front();
  }
}

void Outbox::add(const Platform& platform) {
  const std::scoped_lock lock(mutex_);
  platform_ = platform;
}

void Outbox::add(const Meeting& meeting) {
  const std::scoped_lock lock(mutex_);
  meeting_ = meeting;
}

void Outbox::add(const Digest& checkpoint) {
  const std::scoped_lock lock(mutex_);
  checkpoint_ = checkpoint;
}

void Outbox::add(Ending ending) {
  const std::scoped_lock lock(mutex_);
  ending_ = std::move(ending);
}

std::optional<Report> Outbox::due(Time now) {
  const std::scoped_lock lock(mutex_);
  const bool has_news = progress_ || !points_.empty() || !lines_.empty() || platform_ || meeting_ ||
                        checkpoint_ || ending_;
  if (under_way_ ? now < resend_at_ : !has_news) {
    return std::nullopt;
  }
  if (!under_way_) {
    under_way_ = {.attempt = attempt_,
                  .sequence = ++sequence_,
                  .progress = std::exchange(progress_, {}),
                  .points = take_batch(points_),
                  .lines = take_batch(lines_),
                  .platform = std::exchange(platform_, {}),
                  .meeting = std::exchange(meeting_, {})};
    if (points_.empty() && lines_.empty()) {
      under_way_->checkpoint = std::exchange(checkpoint_, {});
      under_way_->ending = std::exchange(ending_, {});
    }
  }
  resend_at_ = now + std::chrono::seconds(1);
  return under_way_;
}

void Outbox::acknowledge(std::int64_t sequence) {
  const std::scoped_lock lock(mutex_);
  if (sequence == sequence_) {
    under_way_.reset();
  }
}

}  // namespace emosweep
