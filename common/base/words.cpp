#include "common/base/words.h"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

#include <fmt/ranges.h>

#include "common/base/error.h"

namespace emosweep {
namespace {

constexpr std::size_t longest_name = 100;

// Levenshtein's, ignoring case.
int edit_distance(std::string_view from, std::string_view to) {
  std::vector<int> row(to.size() + 1);
  std::ranges::iota(row, 0);
  for (const unsigned char letter : from) {
    int diagonal = row[0]++;
    for (std::size_t i = 0; i < to.size(); ++i) {
      const bool same = std::tolower(letter) == std::tolower(static_cast<unsigned char>(to[i]));
      const int cost = std::min({diagonal + (same ? 0 : 1), row[i] + 1, row[i + 1] + 1});
      diagonal = std::exchange(row[i + 1], cost);
    }
  }
  return row.back();
}

// As "lr" does "learning_rate".
bool abbreviates(std::string_view valid, std::string_view name) {
  std::string initials;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (i == 0 || name[i - 1] == '_' || name[i - 1] == '-') {
      initials += name[i];
    }
  }
  return initials == valid;
}

}  // namespace

std::string quote(std::string_view text) {
  return fmt::format("'{:.{}}{}'", text, longest_name, text.size() > longest_name ? "…" : "");
}

std::string count_of(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string suggest(std::string_view name, const std::vector<std::string>& valid) {
  if (valid.empty()) {
    return "there is none";
  }
  name = name.substr(0, longest_name);
  const std::string nearest = std::ranges::min(valid, {}, [&](const std::string& candidate) {
    return abbreviates(candidate, name) ? 1 : edit_distance(name, candidate);
  });
  constexpr std::size_t few = 8;
  const bool lists = valid.size() > 1 && valid.size() <= few;
  return fmt::format("did you mean '{}'?{}", nearest,
                     lists ? fmt::format(" The choices are {}", fmt::join(valid, ", ")) : "");
}

void check_name(std::string_view name) {
  const auto is_control = [](unsigned char letter) { return std::iscntrl(letter) != 0; };
  if (name.empty() || name.size() > longest_name || std::ranges::any_of(name, is_control)) {
    throw InputError("a name is one line of 1 to {} bytes, which {} is not", longest_name,
                     quote(name));
  }
}

}  // namespace emosweep
