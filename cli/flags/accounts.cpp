#include "cli/accounts/commands.h"
#include "cli/flags/subjects.h"

namespace emosweep::cli {

void add_accounts(Program& program) {
  auto& name = program.value<std::string>();
  auto& names = program.value<std::vector<std::string>>();
  auto& role = program.value<std::string>();
  auto& for_worker = program.value<bool>();
  program.command_on(program.root(), "login", "Log in, by a sign-in link or by a URL and a token",
                     "URL", login);

  auto& users = program.group("user", "Add, list and remove users");
  auto& add =
      program.command(users, "add", "Add a user or change one's role, and print a sign-in link",
                      [&](bool json) { user_add(name, role, json); });
  add.add_option("NAME", name)->required();
  add.add_option("--role", role)->required()->check(CLI::IsMember({"viewer", "member", "admin"}));
  program.command(users, "ls", "List the users", user_ls);
  program.command_on(users, "rm", "Remove a user and revoke its tokens", "NAME", user_rm);

  auto& tokens = program.group("token", "Create, list and revoke tokens");
  auto& create = program.command(tokens, "create", "Print a new token",
                                 [&](bool json) { token_create(name, for_worker, json); });
  create.add_option("NAME", name, "What it is for")->required();
  create.add_flag("--worker", for_worker, "It can join workers, and do nothing else");
  program.command(tokens, "ls", "List your tokens, or as an admin all", token_ls);
  program.command_on(tokens, "revoke", "Revoke a token", "ID", token_revoke);

  auto& projects = program.group("project", "Limit projects to their members");
  auto& limit =
      program.command(projects, "limit", "Limit a project's sweeps and datasets to these users",
                      [&](bool json) { project_limit(name, names, json); });
  limit.add_option("NAME", name)->required();
  limit.add_option("USER", names, "All of its members; admins need not be named");
  program.command_on(projects, "open", "Open a project to all users", "NAME", project_open);
  program.command(projects, "ls", "List the projects, and the limited ones' members", project_ls);
}

}  // namespace emosweep::cli
