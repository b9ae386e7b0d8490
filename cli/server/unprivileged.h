#pragma once

#include <filesystem>
#include <functional>

namespace emosweep::cli {

// How to run a program that refuses to run as root.
class Unprivileged {
 public:
  // An ordinary user stays who they are. Root appears as `nobody` in a user namespace, and so can
  // still reach its own folders; where that is forbidden, it becomes `nobody`. `probe` is a program
  // that takes --version.
  explicit Unprivileged(const std::filesystem::path& probe);

  // For Command::prepare.
  const std::function<bool()>& enter() const { return enter_; }

  // Makes the folder and its contents the program's own.
  void hand_over(const std::filesystem::path& folder) const;

  bool changes_user() const { return changes_user_; }

 private:
  std::function<bool()> enter_;
  bool changes_user_ = false;
};

}  // namespace emosweep::cli
