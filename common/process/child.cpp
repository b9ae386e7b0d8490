#include "common/process/child.h"

#include <cerrno>
#include <cstring>
#include <mutex>

#include <boost/asio/io_context.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/readable_pipe.hpp>
#include <boost/asio/writable_pipe.hpp>
#include <boost/asio/write.hpp>
#include <boost/process/v2/environment.hpp>
#include <boost/process/v2/process.hpp>
#include <boost/process/v2/stdio.hpp>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "common/base/error.h"

namespace emosweep {
namespace {

namespace asio = boost::asio;
namespace bp = boost::process;
using boost::system::error_code;

// What happens between fork and exec.
struct Detach {
  const Command& command;
  pid_t parent = getpid();

  error_code on_exec_setup(auto& /*launcher*/, const auto& /*program*/, auto& /*arguments*/) const {
    sigset_t none;
    sigemptyset(&none);
    // A change of user clears the orphan signal, so that comes last.
    const bool done = sigprocmask(SIG_SETMASK, &none, nullptr) == 0 && setpgid(0, 0) == 0 &&
                      (!command.prepare || command.prepare()) &&
                      prctl(PR_SET_PDEATHSIG, command.orphan_signal) == 0;
    if (getppid() != parent) {
      _exit(1);
    }
    return done ? error_code() : error_code(errno, boost::system::system_category());
  }
};

std::vector<std::string> whole_environment(const std::map<std::string, std::string>& changes) {
  std::vector<std::string> entries;
  for (const auto& entry : bp::environment::current()) {
    if (!changes.contains(entry.key().string())) {
      entries.push_back(entry.string());
    }
  }
  for (const auto& [name, value] : changes) {
    entries.push_back(fmt::format("{}={}", name, value));
  }
  return entries;
}

struct LineReader {
  asio::readable_pipe& pipe;
  const Child::OnLine& on_line;
  std::size_t longest;
  std::string buffer;

  void read() {
    asio::async_read_until(pipe, asio::dynamic_buffer(buffer, longest), '\n',
                           [this](error_code error, std::size_t size) { take(error, size); });
  }

  void take(error_code error, std::size_t size) {
    if (!buffer.empty()) {
      on_line(std::string_view(buffer).substr(0, error ? buffer.size() : size - 1));
      buffer.erase(0, error ? buffer.size() : size);
    }
    if (!error || error == asio::error::not_found) {
      read();
    }
  }
};

}  // namespace

int Exit::code() const {
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

int Exit::signal() const {
  return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

std::string Exit::describe() const {
  if (WIFEXITED(status)) {
    return fmt::format("exited with status {}", code());
  }
  return fmt::format("was ended by SIG{}{}", sigabbrev_np(WTERMSIG(status)),
                     WTERMSIG(status) == SIGKILL ? ", perhaps for want of memory" : "");
}

struct Child::State {
  asio::io_context context{1};
  asio::writable_pipe input{context};
  asio::readable_pipe output{context};
  asio::readable_pipe error{context};
  std::mutex mutex;  // Keeps a signal from an id that has been given back.
  pid_t id = 0;      // 0 once it has been.

  Exit reap() {
    siginfo_t ignored{};
    while (waitid(P_PID, id, &ignored, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
    }
    const std::scoped_lock lock(mutex);
    Exit exit;
    waitpid(std::exchange(id, 0), &exit.status, 0);
    return exit;
  }
};

Child::Child(const Command& command) : state_(std::make_unique<State>()) {
  try {
    bp::process process(state_->context, command.program.string(), command.arguments,
                        bp::process_stdio{state_->input, state_->output, state_->error},
                        bp::process_environment(whole_environment(command.environment)),
                        Detach{command});
    state_->id = process.id();
    process.detach();
  } catch (const boost::system::system_error& error) {
    throw Error("cannot start {}: {}", command.program.string(), error.code().message());
  }
}

Child::~Child() {
  if (state_->id != 0) {
    signal(SIGKILL);
    state_->reap();
  }
}

pid_t Child::id() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->id;
}

bool Child::has_ended() const {
  const std::scoped_lock lock(state_->mutex);
  siginfo_t ended{};
  return state_->id == 0 || waitid(P_PID, state_->id, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         ended.si_pid != 0;
}

void Child::write(std::string_view bytes) {
  error_code ignored;
  asio::write(state_->input, asio::buffer(bytes), ignored);
}

void Child::signal(int number) {
  const std::scoped_lock lock(state_->mutex);
  if (state_->id != 0) {
    kill(state_->id, number);
  }
}

Exit Child::wait(const OnLine& on_output, const OnLine& on_error) {
  LineReader output{state_->output, on_output, 1 << 28};
  LineReader error{state_->error, on_error, 1 << 13};
  output.read();
  error.read();
  state_->context.run();
  return state_->reap();
}

Finished run_to_end(const Command& command) {
  Finished finished;
  finished.exit = Child(command).wait(
      [&](std::string_view line) { finished.output.append(line).append("\n"); },
      [&](std::string_view line) { finished.errors.append(line).append("\n"); });
  return finished;
}

}  // namespace emosweep
