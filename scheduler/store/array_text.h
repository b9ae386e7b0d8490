#pragma once

#include <string>
#include <utility>

#include "common/base/json.h"

namespace emosweep {

// A JSON array that is held only as text. The tree of a large one would take ten times the memory.
class ArrayText {
 public:
  void add(const Json& item) { text_.append(text_.size() > 1 ? "," : "").append(dump_json(item)); }

  std::string finish() && { return std::move(text_) + ']'; }

 private:
  std::string text_ = "[";
};

}  // namespace emosweep
