#pragma once

#include <filesystem>
#include <string>

#include "common/files/digest.h"
#include "common/files/http_client.h"

namespace emosweep::cli {

// A client of the REST API of the scheduler at `url`, and the way back from one to the other.
HttpClient api_at(const std::string& url, const std::string& token);
std::string scheduler_url(const HttpClient& api);

// In $XDG_CONFIG_HOME/emosweep/login.json, for its owner alone.
void save_login(const std::string& url, const std::string& token);

// Whether `connect` has anything to go by.
bool has_login();

// A client of /api/v1, by EMOSWEEP_URL and EMOSWEEP_TOKEN or else the saved login. The saved token
// goes only to the saved address. Throws InputError.
HttpClient connect();

// Returns the digest under which the scheduler now has the file.
Digest upload(const HttpClient& api, const std::filesystem::path& file);

std::string sweep_path(const std::string& sweep);
std::string job_path(const std::string& job);

}  // namespace emosweep::cli
