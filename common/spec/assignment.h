#pragma once

#include <string>
#include <vector>

#include "common/spec/field.h"

namespace emosweep {

// Takes out what the document's `settings` and `parameters` say of it.
void forget_setting(Field& document, const std::string& name);

// Writes `KEY=VALUE` into a sweep file's document. KEY is a dotted path that starts with one of
// `top_keys`, or else a setting, which replaces what `settings` and `parameters` say of it.
void assign(Field& document, const std::string& assignment,
            const std::vector<std::string>& top_keys);

}  // namespace emosweep
