#include "common/corpus/cells.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <sstream>

#include <boost/spirit/home/x3.hpp>

#include "common/base/words.h"
#include "common/job/dataset.h"

namespace emosweep {
namespace {

template <typename Time>
std::optional<Time> parse_time(const std::string& text,
                               std::initializer_list<const char*> formats) {
  for (const char* format : formats) {
    std::istringstream in(text);
    if (Time time{}; std::chrono::from_stream(in, format, time) && in.peek() == EOF) {
      return time;
    }
  }
  return std::nullopt;
}

}  // namespace

bool means_missing(std::string_view cell) {
  constexpr auto words = std::to_array<std::string_view>(
      {"NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "\\N"});
  return std::ranges::contains(words, cell);
}

bool is_spreadsheet_error(std::string_view cell) {
  constexpr auto errors = std::to_array<std::string_view>(
      {"#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!"});
  return std::ranges::contains(errors, cell);
}

bool is_rounded_number(std::string_view cell) {
  return cell.contains('+') && parse_number<double>(cell);
}

std::string without_point_zero(std::string_view cell) {
  const std::string_view whole = cell.substr(0, cell.size() - 2);
  return std::string(cell.ends_with(".0") && parse_number<std::int64_t>(whole) ? whole : cell);
}

std::optional<std::string> first_name(std::string_view cell) {
  namespace x3 = boost::spirit::x3;
  const auto in_quotes = [](char mark) {
    return x3::rule<struct Name, std::string>() =
               mark >> *('\\' >> x3::char_ | ~x3::char_(mark)) >> mark;
  };
  const auto blanks = x3::omit[*x3::lit(' ')];
  std::string name;
  const bool found = x3::parse(cell.begin(), cell.end(),
                               '[' >> blanks >> (in_quotes('\'') | in_quotes('"')), name);
  return found && cell.ends_with(']') ? std::optional(name) : std::nullopt;
}

std::optional<std::vector<float>> parse_vector(std::string_view cell) {
  if (!cell.starts_with('[') || !cell.ends_with(']')) {
    return std::nullopt;
  }
  const auto is_gap = [](char letter) { return letter == ',' || (letter >= 0 && letter <= ' '); };
  std::vector<float> numbers;
  const char* const end = &cell.back();
  for (const char* next = &cell[1]; (next = std::find_if_not(next, end, is_gap)) != end;) {
    double number = 0;
    const auto [after, error] = std::from_chars(next, end, number);
    if (error != std::errc() || (after != end && !is_gap(*after)) ||
        numbers.size() == max_vector_width) {
      return std::nullopt;
    }
    numbers.push_back(number);
    next = after;
  }
  return numbers.empty() ? std::nullopt : std::optional(std::move(numbers));
}

std::optional<Moment> parse_moment(std::string_view cell) {
  using namespace std::chrono;
  if (const auto number = parse_number<long double>(cell); number && std::isfinite(*number)) {
    return Moment{Moment::Kind::number, *number};
  }
  std::string text(cell);
  std::ranges::replace(text, ',', '.');
  std::ranges::replace(text, 'T', ' ');
  // Nanoseconds would overflow in 2262, and finer digits than those of the unit are not parsed.
  if (const std::size_t point = text.find('.'); point != std::string::npos) {
    const std::size_t end = std::min(text.find_first_not_of("0123456789", point + 1), text.size());
    const std::size_t kept = std::min(end, point + 7);
    text.erase(kept, end - kept);
  }
  if (text.ends_with('Z')) {
    text.pop_back();
  }
  if (const auto date =
          parse_time<sys_time<microseconds>>(text, {"%F %T%Ez", "%F %T", "%F %R", "%F"})) {
    return Moment{Moment::Kind::date, static_cast<long double>(date->time_since_epoch().count())};
  }
  if (const auto time = parse_time<microseconds>(text, {"%T", "%R"})) {
    return Moment{Moment::Kind::time_of_day, static_cast<long double>(time->count())};
  }
  return std::nullopt;
}

}  // namespace emosweep
