// Users, their tokens, and the projects that are limited to some of them.

#include <algorithm>

#include "common/base/words.h"
#include "common/files/token.h"
#include "scheduler/api/rest/handlers.h"
#include "scheduler/api/sessions.h"

namespace emosweep {
namespace {

struct NewUser {
  std::string name;
  Role role = Role::viewer;
};
EMOSWEEP_JSON(NewUser, name, role)

struct NewToken {
  std::string name;
  bool worker = false;
};

void from_json(const Json& json, NewToken& token) {
  token = {json.at("name"), json.value("worker", false)};
}

struct Members {
  std::vector<std::string> members;
};
EMOSWEEP_JSON(Members, members)

UserId find_user(const std::vector<Json>& users, const std::string& name) {
  std::vector<std::string> names;
  for (const Json& user : users) {
    if (names.emplace_back(user.at("name")) == name) {
      return user.at("id").get<UserId>();
    }
  }
  throw HttpError(404, "there is no user {}; {}", quote(name), suggest(name, names));
}

// Otherwise the last admin could lock everybody out.
void protect_the_first_admin(const std::string& name) {
  if (name == "admin") {
    throw InputError("the user admin owns admin.token, and stays as it is");
  }
}

// Only its digest is stored, so this is the one time that it is seen.
Json issue_token(const Call& call, Transaction& transaction, UserId owner, const NewToken& token) {
  const std::string secret = random_secret();
  return {
      {"id", transaction.one("token_insert", owner, token.name, Digest::of(secret), token.worker)},
      {"token", secret},
      {"link", sign_in_link(call.services, secret)}};
}

// After anything that may have made a token worthless.
void commit_and_expel(const Call& call, Transaction& transaction) {
  const std::vector<Json> workers = transaction.rows("unwelcome_workers");
  transaction.commit();
  for (const Json& worker : workers) {
    call.services.control.expel(worker.get<WorkerId>());
  }
}

std::vector<Json> tokens_for(const Caller& caller, Transaction& transaction) {
  return transaction.rows("tokens",
                          caller.role == Role::admin ? std::nullopt : std::optional(caller.user));
}

Response get_caller(const Call& call) {
  return {Json{{"name", call.caller.name}, {"role", call.caller.role}}};
}

Response list_users(const Call& call) {
  return {Json(call.services.database.read().rows("users"))};
}

Response add_user(const Call& call) {
  const auto [name, role] = call.body<NewUser>();
  check_name(name);
  protect_the_first_admin(name);
  if (role == Role::worker) {
    throw InputError("a user is a viewer, a member or an admin; a worker needs only a token");
  }
  Transaction transaction = call.services.database.begin();
  const auto id = transaction.one("user_set", name, role).get<UserId>();
  Json added = issue_token(call, transaction, id, {"sign-in"});
  added.update({{"id", id}, {"name", name}, {"role", role}});
  commit_and_expel(call, transaction);
  return {std::move(added), 201};
}

Response remove_user(const Call& call) {
  protect_the_first_admin(call.subject);
  Transaction transaction = call.services.database.begin();
  transaction.rows("user_remove", find_user(transaction.rows("users"), call.subject));
  commit_and_expel(call, transaction);
  return {Json{{"name", call.subject}}};
}

Response list_tokens(const Call& call) {
  Transaction transaction = call.services.database.begin();
  return {Json(tokens_for(call.caller, transaction))};
}

Response add_token(const Call& call) {
  const auto token = call.body<NewToken>();
  check_name(token.name);
  if (token.worker && call.caller.role != Role::admin) {
    throw HttpError(403, "a worker reads every dataset, so only an admin makes its token");
  }
  Transaction transaction = call.services.database.begin();
  Json added = issue_token(call, transaction, call.caller.user, token);
  transaction.commit();
  return {std::move(added), 201};
}

Response revoke_token(const Call& call) {
  Transaction transaction = call.services.database.begin();
  const std::vector<Json> tokens = tokens_for(call.caller, transaction);
  const auto found = std::ranges::find(tokens, call.subject,
                                       [](const Json& one) { return dump_json(one.at("id")); });
  if (found == tokens.end()) {
    throw HttpError(404, "there is no token {}; it goes by its id, which `emosweep token ls` lists",
                    quote(call.subject));
  }
  if (found->at("from_file") == true) {
    throw InputError("to replace that token, delete admin.token and restart the scheduler");
  }
  transaction.rows("token_delete", found->at("id"));
  commit_and_expel(call, transaction);
  return {*found};
}

Response list_projects(const Call& call) {
  return {Json(call.services.database.read().rows("projects", call.caller.user))};
}

Response limit_project(const Call& call) {
  check_name(call.subject);
  const auto [members] = call.body<Members>();
  Transaction transaction = call.services.database.begin();
  const std::vector<Json> users = transaction.rows("users");
  std::vector<UserId> ids;
  std::ranges::transform(members, std::back_inserter(ids), std::bind_front(find_user, users));
  transaction.rows("project_limit", call.subject, ids);
  transaction.commit();
  return {Json{{"name", call.subject}, {"members", members}}};
}

Response open_project(const Call& call) {
  Transaction transaction = call.services.database.begin();
  if (!transaction.find("project_open", call.subject)) {
    throw HttpError(404, "the project {} is not limited", quote(call.subject));
  }
  transaction.commit();
  return {Json{{"name", call.subject}}};
}

}  // namespace

Handlers account_handlers() {
  return {{"get_caller", get_caller},       {"list_users", list_users},
          {"add_user", add_user},           {"remove_user", remove_user},
          {"list_tokens", list_tokens},     {"add_token", add_token},
          {"revoke_token", revoke_token},   {"list_projects", list_projects},
          {"limit_project", limit_project}, {"open_project", open_project}};
}

}  // namespace emosweep
