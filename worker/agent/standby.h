#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "common/job/placement.h"
#include "common/process/child.h"

namespace emosweep {

// It ignores SIGTERM. Slurm and systemd send that to every process at once, and it is for the
// worker to act on, by ordering a checkpoint.
Command trainer_command(int threads, std::vector<std::string> arguments = {});

// Trainers that are started before there is a job for them, so that no job waits for libtorch to
// load or for a CUDA context. Each serves one attempt, and none outlives this object, which must
// therefore outlive those that were taken. For any number of threads.
class Standby {
 public:
  // One for each slot, but at most four on a card or a CPU, in at most a tenth of its memory.
  Standby(const Capacity& capacity, int threads);

  // What they hold of each card's memory, or on a CPU of the machine's.
  int memory_mib() const;

  // Null if none is waiting. Another is started in its place.
  std::unique_ptr<Child> take(int card);

 private:
  void keep(const std::stop_token& stop);
  std::unique_ptr<Child> start(int card) const;

  Device device_;
  int threads_;
  int each_ = 0;  // For a card, or for the CPU.

  std::mutex mutex_;
  std::condition_variable_any taken_;
  std::vector<std::deque<std::unique_ptr<Child>>> waiting_;  // By card.
  std::deque<int> missing_;                                  // A card for each one to start.
  std::jthread keeper_;  // Starts them all, since a child ends with the thread that started it.
};

}  // namespace emosweep
