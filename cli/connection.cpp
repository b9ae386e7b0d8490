#include "cli/connection.h"

#include "common/base/environment.h"
#include "common/base/file.h"
#include "common/base/url.h"
#include "common/files/token.h"

namespace emosweep::cli {
namespace {

constexpr auto api_root = "/api/v1";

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

HttpClient api_at(const std::string& url, const std::string& token) {
  return {without_trailing_slash(url) + api_root, token};
}

std::string scheduler_url(const HttpClient& api) {
  return api.url().substr(0, api.url().rfind(api_root));
}

void save_login(const std::string& url, const std::string& token) {
  replace_private_file(login_file(), dump_json(Login{url, token}, 2) + "\n");
}

bool has_login() {
  return environment_variable("EMOSWEEP_URL") || std::filesystem::exists(login_file());
}

HttpClient connect() {
  const auto url = environment_variable("EMOSWEEP_URL");
  if (const auto token = environment_variable("EMOSWEEP_TOKEN")) {
    const std::string address = url ? *url : saved_login().url;
    return api_at(address, parse_token(*token, "EMOSWEEP_TOKEN"));
  }
  const Login saved = saved_login();
  if (url && without_trailing_slash(*url) != saved.url) {
    throw InputError("the saved login is for {}; set EMOSWEEP_TOKEN to use {}", saved.url, *url);
  }
  return api_at(saved.url, saved.token);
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
