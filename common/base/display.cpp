#include "common/base/display.h"

#include <algorithm>
#include <cmath>

namespace emosweep {

std::string printable(std::string_view text) {
  std::string safe;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    const bool is_c0 = (byte < 0x20 && byte != '\n' && byte != '\t') || byte == 0x7f;
    const bool is_c1 =
        byte == 0xc2 && at + 1 < text.size() && static_cast<unsigned char>(text[at + 1]) < 0xa0;
    safe += is_c0 || is_c1 ? "\ufffd" : text.substr(at, 1);
    at += is_c1 ? 1 : 0;
  }
  return safe;
}

std::string one_line(std::string text) {
  std::ranges::replace_if(text, [](char letter) { return letter == '\n' || letter == '\t'; }, ' ');
  return printable(text);
}

std::string plain(const Json& value) {
  if (value.is_null()) {
    return "-";
  }
  return value.is_string() ? value.get<std::string>() : dump_json(value);
}

std::string duration(const Json& seconds) {
  if (seconds.is_null()) {
    return "-";
  }
  const long whole = std::lround(seconds.get<double>());
  if (whole >= 3600) {
    return fmt::format("{}h {:02}m", whole / 3600, whole / 60 % 60);
  }
  return whole >= 60 ? fmt::format("{}m {:02}s", whole / 60, whole % 60)
                     : fmt::format("{}s", whole);
}

std::string moment(const Json& time) {
  const std::string text = plain(time);
  return time.is_null() ? text : text.substr(0, 10) + " " + text.substr(11, 5);
}

std::string score(std::string_view metric, const Json& value, bool with_sign) {
  if (value.is_null()) {
    return "-";
  }
  const double number = value;
  return (with_sign && number >= 0 ? "+" : "") + (metric.ends_with("loss")
                                                      ? fmt::format("{:.4f}", number)
                                                      : fmt::format("{:.2f}", 100 * number));
}

std::string list_settings(const Json& settings, const std::vector<std::string>& names) {
  std::vector<std::string> pairs;
  for (const std::string& name : names) {
    if (settings.contains(name)) {
      pairs.push_back(name + "=" + plain(settings[name]));
    }
  }
  return fmt::to_string(fmt::join(pairs, " "));
}

}  // namespace emosweep
