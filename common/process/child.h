#pragma once

#include <csignal>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace emosweep {

struct Command {
  std::filesystem::path program;
  std::vector<std::string> arguments;
  std::map<std::string, std::string> environment;  // On top of this process's.
  // Runs in the child before the program does, so it may only make system calls. False is failure,
  // with the reason in errno.
  std::function<bool()> prepare;
  int orphan_signal = SIGKILL;
};

struct Exit {
  int status = 0;  // As waitpid gives it.

  bool succeeded() const { return status == 0; }
  int code() const;    // -1 after a signal.
  int signal() const;  // That ended it, or 0.
  std::string describe() const;
};

// A process in a group of its own, so that Ctrl-C reaches only its parent. It gets `orphan_signal`
// when the thread that started it ends, however that happens, and is killed on destruction.
class Child {
 public:
  using OnLine = std::function<void(std::string_view line)>;

  // Throws Error if the program cannot be started.
  explicit Child(const Command& command);
  ~Child();

  // 0 once it has ended.
  pid_t id() const;
  // Even if nobody has waited for it.
  bool has_ended() const;

  // To its standard input, which stays open, from one thread at a time. A child that has gone is no
  // error here, since `wait` will tell.
  void write(std::string_view bytes);

  // From any thread. Does nothing once the process has ended.
  void signal(int number);

  // Passes on each line of its standard output and error until it has ended. Very long lines of the
  // error stream come in pieces.
  Exit wait(const OnLine& on_output, const OnLine& on_error);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

struct Finished {
  Exit exit;
  std::string output;
  std::string errors;
};

// Waits for it, and collects what it prints. Throws Error if it cannot be started.
Finished run_to_end(const Command& command);

}  // namespace emosweep
