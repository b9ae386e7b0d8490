#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/spec/setting.h"

// A sweep file as a tree of fields, before its values are read: what a new sweep and an extension
// both start from. Everything here throws InputError.
namespace emosweep {

// Parses it, checks the keys at its top, and writes the `KEY=VALUE` assignments into it. W&B's keys
// that mean nothing here are dropped, with a warning each.
Field read_document(const std::string& text, const std::string& file,
                    const std::vector<std::string>& assignments,
                    std::vector<std::string>& warnings);

// Takes out what the document's `settings` and `parameters` say of it.
void forget_setting(Field& document, const std::string& name);

// The document's model with the settings of its variants' models added, since `settings` and
// `parameters` may name any of those. Of settings with one name, the first is taken.
ModelSpec pool_settings(const Field& document);

// The entries of a map of settings under their dotted names: `encoder: {name: x}` is another way to
// write `encoder.name: x`.
std::vector<Field> flatten_settings(const Field& map, const ModelSpec& model);

// From a count or a list.
std::vector<std::int64_t> read_seeds(const Field& field);

}  // namespace emosweep
