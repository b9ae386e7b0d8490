#pragma once

#include <string>
#include <vector>

namespace emosweep::cli {

// Reads the token from standard input unless the address is a sign-in link.
void login(const std::string& address, bool json);
void user_add(const std::string& name, const std::string& role, bool json);
void user_ls(bool json);
void user_rm(const std::string& name, bool json);
void token_create(const std::string& name, bool for_worker, bool json);
void token_ls(bool json);
void token_revoke(const std::string& id, bool json);
void project_limit(const std::string& name, const std::vector<std::string>& members, bool json);
void project_open(const std::string& name, bool json);
void project_ls(bool json);

}  // namespace emosweep::cli
