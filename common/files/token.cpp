#include "common/files/token.h"

#include <algorithm>
#include <array>
#include <cctype>

#include <fmt/ranges.h>
#include <openssl/rand.h>

#include "common/base/error.h"
#include "common/base/file.h"

namespace emosweep {

std::string random_secret() {
  std::array<unsigned char, 32> bits{};
  invariant(RAND_bytes(bits.data(), bits.size()) == 1, "the system has random bits");
  return fmt::format("{:02x}", fmt::join(bits, ""));
}

std::string parse_token(std::string_view text, std::string_view source) {
  const auto is_visible = [](unsigned char letter) { return std::isgraph(letter) != 0; };
  const auto* const begin = std::ranges::find_if(text, is_visible);
  const auto* const end = std::find_if_not(begin, text.end(), is_visible);
  if (begin == end || std::any_of(end, text.end(), is_visible)) {
    throw InputError("{} must hold a token and nothing else", source);
  }
  return {begin, end};
}

std::string read_token(const std::filesystem::path& file) {
  return parse_token(read_file(file), file.string());
}

}  // namespace emosweep
