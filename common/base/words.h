#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace emosweep {

// The number that the whole of `text` spells, whatever the locale.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool whole = error == std::errc() && end == text.data() + text.size();
  return whole ? std::optional(number) : std::nullopt;
}

// The text in single quotes, cut short if it is long.
std::string quote(std::string_view text);

// "1 job", "2 jobs".
std::string count_of(std::int64_t count, std::string_view noun);

// How a refusal of `name` ends: "did you mean 'lr'?", and the valid names too if they are few.
std::string suggest(std::string_view name, const std::vector<std::string>& valid);

// Throws InputError unless `name` can name a sweep, a variant or a dataset.
void check_name(std::string_view name);

}  // namespace emosweep
