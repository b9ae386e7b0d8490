// emosweep-trainer runs one rank of one attempt. common/job/task.h and common/job/events.h describe
// what it reads and writes. With --probe it prints the machine's Hardware instead.

#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>
#include <thread>

#include <unistd.h>

#include "common/base/json.h"
#include "worker/trainer/jobs.h"
#include "worker/trainer/machine.h"

namespace emosweep {
namespace {

// Takes standard output for events. Whatever a library prints there goes to the log instead.
class EventPipe {
 public:
  EventPipe() : pipe_(fdopen(dup(STDOUT_FILENO), "w")) { dup2(STDERR_FILENO, STDOUT_FILENO); }

  void operator()(const Json& event) const {
    fmt::print(pipe_, "{}\n", dump_json(event));
    std::fflush(pipe_);
  }

 private:
  std::FILE* pipe_;
};

void exit_when_orphaned() {
  std::thread([] {
    for (char ignored = 0; read(STDIN_FILENO, &ignored, 1) > 0;) {
    }
    std::_Exit(1);
  }).detach();
}

[[noreturn]] void run(const EventPipe& send) {
  std::string line;
  std::getline(std::cin, line);
  const RankJob job = parse_json(line);
  const at::Device device = claim_device(job);
  exit_when_orphaned();

  const Group group(job.rendezvous, job.rank, job.ranks, device);
  Reporter reporter(job.rank, send);
  reporter.log(fmt::format("{} on {} in {}: {} × {} threads", name_of(job.task.kind),
                           name_of(job.device), name_of(job.precision), job.ranks, job.threads));
  constexpr std::array by_kind{train, encode, bench, predict};
  const Outcome outcome = by_kind.at(static_cast<int>(job.task.kind))(job, group, reporter);
  // No rank closes its connections while another may still be reading from them.
  const at::Tensor arrived = at::ones({1}, device);
  group.sum(arrived);
  arrived.item();
  if (job.rank == 0) {
    send(outcome);
  }
  // Nothing is left to save, and tearing down libtorch and NCCL is slow at best.
  std::_Exit(0);
}

}  // namespace
}  // namespace emosweep

// NOLINTNEXTLINE(bugprone-exception-escape): if a failure cannot be told, dying tells it.
int main(int argc, char** argv) {
  using namespace emosweep;
  const EventPipe send;
  try {
    if (argc == 2 && std::string_view(argv[1]) == "--probe") {
      send(probe_hardware());
      return 0;
    }
    run(send);
  } catch (const c10::Error& error) {
    std::cerr << error.what() << '\n';
    send(Outcome(Failed{error.what_without_backtrace()}));
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    send(Outcome(Failed{error.what()}));
  }
  std::_Exit(1);
}
