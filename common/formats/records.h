#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "common/formats/source.h"

namespace emosweep {

// A JSON object. Its views last until the next one is read.
struct Record {
  struct Field {
    std::string_view key;
    std::string_view text;  // A string's contents, nothing for null, and otherwise the JSON itself.
    bool is_nested = false;
  };

  int number = 0;            // Its line in JSON Lines, and otherwise its count from 1.
  std::optional<int> group;  // In an array of arrays, the index of the one that it is in.
  std::vector<Field> fields;
};

// Whether UTF-8 text opens as JSON Lines or a JSON array does.
bool opens_as_json(std::string_view text);
bool opens_as_json_array(std::string_view text);

// Reads JSON Lines, an array of objects, or an array of arrays of objects. Python's NaN is null.
// It may reserve room at the source's end. Throws InputError.
void read_records(Source& source, const std::function<void(const Record&)>& take);

}  // namespace emosweep
