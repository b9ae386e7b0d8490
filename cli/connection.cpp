#include "cli/connection.h"

#include "common/base/environment.h"
#include "common/base/file.h"
#include "common/files/token.h"

namespace emosweep::cli {
namespace {

struct Login {
  std::string url;
  std::string token;
};
EMOSWEEP_JSON(Login, url, token)

std::filesystem::path login_file() {
  return user_folder("XDG_CONFIG_HOME", ".config") / "emosweep/login.json";
}

Login saved_login() {
  const std::filesystem::path file = login_file();
  if (!std::filesystem::exists(file)) {
    throw InputError(
        "not logged in; run `emosweep up` or `emosweep login`, or set EMOSWEEP_URL and "
        "EMOSWEEP_TOKEN");
  }
  try {
    return parse_json(read_file(file));
  } catch (const std::exception&) {
    throw InputError("cannot read the login in {}; `emosweep login` writes it anew", file.string());
  }
}

}  // namespace

void save_login(const std::string& url, const std::string& token) {
  replace_private_file(login_file(), dump_json(Login{url, token}, 2) + "\n");
}

bool has_login() {
  return environment_variable("EMOSWEEP_URL") || std::filesystem::exists(login_file());
}

HttpClient connect() {
  auto url = environment_variable("EMOSWEEP_URL");
  if (url) {
    url->erase(url->find_last_not_of('/') + 1);
  }
  if (const auto token = environment_variable("EMOSWEEP_TOKEN")) {
    return {(url ? *url : saved_login().url) + "/api/v1", parse_token(*token, "EMOSWEEP_TOKEN")};
  }
  const Login saved = saved_login();
  if (url && *url != saved.url) {
    throw InputError("the saved login is for {}; set EMOSWEEP_TOKEN to use {}", saved.url, *url);
  }
  return {saved.url + "/api/v1", saved.token};
}

Digest upload(const HttpClient& api, const std::filesystem::path& file) {
  Digest digest = Digest::of_file(file);
  api.upload("/files/" + digest.hex(), file);
  return digest;
}

std::string sweep_path(const std::string& sweep) {
  return "/sweeps/" + escape_segment(sweep);
}

std::string job_path(const std::string& job) {
  return "/jobs/" + escape_segment(job);
}

}  // namespace emosweep::cli
