// emosweep-trainer runs one rank of one attempt. common/job/task.h and common/job/events.h describe
// what it reads and writes. With --probe it prints the machine's Hardware instead. With
// --wait-on CARD it gets that GPU ready while it waits for its job.

#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>
#include <thread>
#include <utility>

#include <sys/prctl.h>
#include <unistd.h>

#include "common/base/json.h"
#include "worker/trainer/backends/cards.h"
#include "worker/trainer/jobs.h"
#include "worker/trainer/machine.h"
#include "worker/trainer/self_check.h"
#include "worker/trainer/training.h"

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

// Until training has begun there is nothing to keep, so a stop is then at once.
void follow_orders(Reporter& reporter) {
  for (std::string line; std::getline(std::cin, line);) {
    const auto order = parse_enum<Order>(line);
    if (!reporter.give_order(order) && order == Order::stop) {
      break;
    }
  }
  std::_Exit(1);
}

Outcome work(const RankJob& job, const Group& group, Reporter& reporter) {
  constexpr std::array by_kind{train, encode, bench, predict};
  try {
    return by_kind.at(std::to_underlying(job.task.kind))(job, group, reporter);
  } catch (const Yielded& stop) {
    return Failed{stop.what(), Cause::yielded};
  }
}

// Call it in a `catch`.
Failed explain_failure() {
  Failed out_of_memory{"it ran out of memory", Cause::memory};
  try {
    throw;
  } catch (const c10::OutOfMemoryError&) {
    return out_of_memory;
  } catch (const std::bad_alloc&) {
    return out_of_memory;
  } catch (const c10::Error& error) {
    const std::string text = error.what_without_backtrace();
    return text.contains("can't allocate memory") ? out_of_memory : Failed{text, Cause::crash};
  } catch (const InputError& error) {
    return {error.what(), Cause::job};
  } catch (const LinkBroken& error) {
    return {error.what(), Cause::link};
  } catch (const std::exception& error) {
    return {error.what(), Cause::crash};
  }
}

[[noreturn]] void run(const EventPipe& send) {
  std::string line;
  if (!std::getline(std::cin, line)) {
    std::_Exit(0);  // Its worker has gone without needing it.
  }
  const RankJob job = parse_json(line);
  // So that `top` tells it from those that wait.
  prctl(PR_SET_NAME, fmt::format("emosweep-rank{}", job.rank).c_str());
  const at::Device device = claim_device(job);
  static Reporter reporter(job.rank, send);  // The thread that gives it orders never ends.
  std::thread(follow_orders, std::ref(reporter)).detach();

  const StockOps stock_ops(job.stock_ops);
  const Group group(job, device);
  reporter.tell(describe_platform(job));
  reporter.pulse();
  reporter.log(fmt::format("{} on {} in {}: {} × {} threads", name_of(job.task.kind),
                           name_of(job.device), name_of(job.precision), job.ranks, job.threads));
  const Outcome outcome = work(job, group, reporter);
  group.highest(0);  // No rank closes its connections while another may still be reading from them.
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
    if (argc == 2 && std::string_view(argv[1]) == "--check-gpus") {
      check_gpus();
      return 0;
    }
    if (argc == 3 && std::string_view(argv[1]) == "--wait-on") {
      open_gpu(std::stoi(argv[2]));
    }
    run(send);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    send(Outcome(explain_failure()));
  }
  std::_Exit(1);
}
