#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace emosweep {

// 256 bits from the system's secure source, in hex.
std::string random_secret();

// The one word in `text`, without what an editor or a shell put around it. Throws InputError, which
// names `source` and never the text.
std::string parse_token(std::string_view text, std::string_view source);

std::string read_token(const std::filesystem::path& file);

}  // namespace emosweep
