#include "common/spec/assignment.h"

#include <algorithm>
#include <string_view>
#include <utility>

namespace emosweep {
namespace {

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

void forget_setting(Field& document, const std::string& name) {
  for (Field& entry : document.children) {
    if (entry.key == "settings" || entry.key == "parameters") {
      erase_setting(entry, name);
    }
  }
}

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

  if (top == "seeds" || top == "settings" || top == "parameters") {
    forget_setting(document, top == "seeds" ? "seed" : key);
  }
  Field* map = &document;
  if (!key.empty()) {
    map = &map->entry(top, place);
  }
  // A variant's name may have dots, but then its value is a map.
  if (const std::size_t dot = key.find('.');
      top == "variants" && dot != std::string::npos && value.kind != Field::Kind::map) {
    map = &map->entry(key.substr(0, dot), place);
    key.erase(0, dot + 1);
  }
  map->put(key.empty() ? top : key, std::move(value));
}

}  // namespace emosweep
