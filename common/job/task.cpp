#include "common/job/task.h"

#include <algorithm>
#include <cctype>

namespace emosweep {
namespace {

bool is_name_part(std::string_view part) {
  constexpr std::size_t longest = 96;
  const auto is_allowed = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '-' || letter == '_' || letter == '.';
  };
  return !part.empty() && part.size() <= longest && !part.starts_with('.') &&
         std::ranges::all_of(part, is_allowed);
}

}  // namespace

bool is_encoder_name(std::string_view name) {
  const std::size_t slash = name.find('/');
  return is_name_part(name.substr(0, slash)) &&
         (slash == std::string_view::npos || is_name_part(name.substr(slash + 1)));
}

}  // namespace emosweep
