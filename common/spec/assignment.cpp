#include "common/spec/assignment.h"

#include <algorithm>
#include <string_view>
#include <utility>

namespace emosweep {
namespace {

// The map's entry for `key`, which is added, at `place`, if it is missing.
Field& entry_of(Field& map, const std::string& key, const std::string& place) {
  const auto index = std::ranges::find(map.entries(), key, &Field::key) - map.entries().begin();
  map.kind = Field::Kind::map;
  if (index == std::ssize(map.children)) {
    map.children.push_back({.place = place, .path = key, .key = key});
  }
  return map.children[index];
}

// Removes a dotted name, however its groups are nested.
void erase_setting(Field& map, std::string_view name) {
  std::erase_if(map.children, [&](const Field& entry) { return entry.key == name; });
  for (Field& entry : map.children) {
    if (entry.key == "parameters") {
      erase_setting(entry, name);
    } else if (name.starts_with(entry.key + ".")) {
      erase_setting(entry, name.substr(entry.key.size() + 1));
    }
  }
}

}  // namespace

void assign(Field& document, const std::string& assignment,
            const std::vector<std::string>& top_keys) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos) {
    throw InputError("--set takes KEY=VALUE, not {}", quote(assignment));
  }
  const std::string place = "--set";
  std::string key = assignment.substr(0, equals);
  Field value = Field::parse_argument(assignment.substr(equals + 1), place, key);

  std::string top = key.substr(0, key.find('.'));
  if (key == "seed") {
    top = key = "seeds";
    value = {Field::Kind::list, place, key, {}, {}, false, {value}};
  }
  if (std::ranges::count(top_keys, top) > 0) {
    key.erase(0, top.size() + 1);
  } else {
    top = "settings";
  }

  if (top == "seeds") {
    erase_setting(entry_of(document, "parameters", place), "seed");
  } else if (top == "settings" || top == "parameters") {
    erase_setting(entry_of(document, "parameters", place), key);
    erase_setting(entry_of(document, "settings", place), key);
  }
  Field& outer = entry_of(document, top, place);
  Field& target = key.empty() ? outer : entry_of(outer, key, place);
  value.key = target.key;
  target = std::move(value);
}

}  // namespace emosweep
