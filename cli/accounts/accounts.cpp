// login, user, token, project

#include <iostream>

#include <unistd.h>

#include "cli/accounts/commands.h"
#include "cli/connection.h"
#include "cli/output.h"
#include "common/base/table.h"
#include "common/base/url.h"
#include "common/files/token.h"

namespace emosweep::cli {
namespace {

std::string ask_for_token() {
  if (isatty(STDIN_FILENO) != 0) {
    return getpass("Token: ");
  }
  std::string line;
  std::getline(std::cin, line);
  return line;
}

void list(const std::string& path, const Table::Row& columns, bool json) {
  const Json all = connect().get(path);
  Table table(columns);
  for (const Json& one : all) {
    Table::Row row;
    for (const std::string& column : columns) {
      const Json& cell = one[column];
      row.push_back(cell.is_array() ? fmt::to_string(fmt::join(cell.get<Table::Row>(), ", "))
                                    : (column.ends_with("_at") ? moment(cell) : plain(cell)));
    }
    table.add(row);
  }
  json ? print_json(all) : print_line(table.text());
}

void confirm(const Json& answer, const std::string& text, bool json) {
  json ? print_json(answer) : print_line(text);
}

std::string members_path(const std::string& project) {
  return fmt::format("/projects/{}/members", escape_segment(project));
}

}  // namespace

void login(const std::string& address, bool json) {
  constexpr std::string_view mark = "#token=";
  const std::size_t hash = address.find(mark);
  const std::string url = without_trailing_slash(address.substr(0, hash));
  if (!url.starts_with("http://") && !url.starts_with("https://")) {
    throw InputError("the address must start with https:// or http://");
  }
  const std::string token = hash == std::string::npos
                                ? parse_token(ask_for_token(), "standard input")
                                : parse_token(address.substr(hash + mark.size()), "the link");
  const Json me = api_at(url, token).get("/me");
  save_login(url, token);
  confirm(me, fmt::format("Logged in to {} as {} ({})", url, plain(me["name"]), plain(me["role"])),
          json);
}

void user_add(const std::string& name, const std::string& role, bool json) {
  const Json added = connect().post("/users", dump_json({{"name", name}, {"role", role}}));
  print_remark(fmt::format(
      "{} signs in with this secret link, in a browser or with `emosweep login`:", name));
  confirm(added, added["link"], json);
}

void user_ls(bool json) {
  list("/users", {"name", "role"}, json);
}

void user_rm(const std::string& name, bool json) {
  confirm(connect().remove("/users/" + escape_segment(name)), "Removed " + name, json);
}

void token_create(const std::string& name, bool for_worker, bool json) {
  const Json added = connect().post("/tokens", dump_json({{"name", name}, {"worker", for_worker}}));
  confirm(added, added["token"], json);
}

void token_ls(bool json) {
  list("/tokens", {"id", "name", "user", "worker", "created_at"}, json);
}

void token_revoke(const std::string& id, bool json) {
  confirm(connect().remove("/tokens/" + escape_segment(id)), "Revoked token " + id, json);
}

void project_limit(const std::string& name, const std::vector<std::string>& members, bool json) {
  confirm(connect().post(members_path(name), dump_json({{"members", members}})),
          fmt::format("{} is for {}{}the admins", name, fmt::join(members, ", "),
                      members.empty() ? "" : " and "),
          json);
}

void project_open(const std::string& name, bool json) {
  confirm(connect().remove(members_path(name)), name + " and its datasets are open to all users",
          json);
}

void project_ls(bool json) {
  list("/projects", {"name", "sweeps", "limited", "members"}, json);
}

}  // namespace emosweep::cli
