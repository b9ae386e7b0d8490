#pragma once

#include <functional>
#include <utility>

#include <ATen/ATen.h>

#include "common/job/task.h"

namespace emosweep {

// Another rank has died, or cannot be reached.
class LinkBroken : public Error {
 public:
  using Error::Error;
};

// The ranks of one attempt, as one of them sees them. Its calls throw LinkBroken.
class Group {
 public:
  // A rank on its own.
  explicit Group(at::Device device) : device_(device) {}

  // Waits for the job's other ranks. No file may exist yet at its `rendezvous`.
  Group(const RankJob& job, at::Device device);

  int rank() const { return rank_; }
  int size() const { return size_; }
  at::Device device() const { return device_; }

  // Whether this rank takes the piece numbered `index` of work that is dealt out in turn.
  bool takes(std::size_t index) const { return std::cmp_equal(index % size_, rank_); }

  // Replaces a contiguous tensor on `device` with its sum over the ranks, who all get the same
  // bits. All ranks must make the same calls in the same order.
  void sum(const at::Tensor& tensor) const;
  // The same in the background. It is done once the function that it returns has been called.
  std::function<void()> start_sum(const at::Tensor& tensor) const;
  int highest(int own) const;

 private:
  int rank_ = 0;
  int size_ = 1;
  at::Device device_;
  std::function<std::function<void()>(const at::Tensor&)> start_all_reduce_;
};

}  // namespace emosweep
