#pragma once

#include <memory>
#include <string>

#include "common/job/task.h"

namespace emosweep {

// Listens as a job's ranks would, at the advertised address and on any port, so that `doctor` on
// another machine can tell whether they could be reached. It greets whoever connects, and reads
// nothing.
class Beacon {
 public:
  explicit Beacon(const std::string& address);
  ~Beacon();

  Meeting place() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace emosweep
