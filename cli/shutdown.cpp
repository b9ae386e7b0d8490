#include "cli/shutdown.h"

#include <condition_variable>
#include <csignal>
#include <cstdlib>

#include "common/base/error.h"

namespace emosweep::cli {

Shutdown::Shutdown() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) {  // As it is under nohup.
    sigaddset(&signals, SIGHUP);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::signal(SIGPIPE, SIG_IGN);

  listener_ = std::jthread([this, signals](const std::stop_token& done) {
    for (int number = 0; sigwait(&signals, &number) == 0 && !done.stop_requested();) {
      if (!source_.request_stop() && number == SIGINT) {
        std::_Exit(1);
      }
    }
  });
}

Shutdown::~Shutdown() {
  listener_.request_stop();
  pthread_kill(listener_.native_handle(), SIGINT);
}

void Shutdown::fail(const std::string& reason) {
  if (const std::scoped_lock lock(mutex_); !failure_ && !source_.stop_requested()) {
    failure_ = reason;
  }
  source_.request_stop();
}

void Shutdown::wait() {
  std::unique_lock lock(mutex_);
  std::condition_variable_any().wait(lock, token(), [] { return false; });
  if (failure_) {
    throw Error("{}", *failure_);
  }
}

}  // namespace emosweep::cli
