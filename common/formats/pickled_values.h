#pragma once

#include <span>
#include <string>
#include <vector>

#include "common/formats/pickle.h"

// A pickle's values as Python and NumPy would have rebuilt them. Each function throws InputError
// for a value of another kind or past its limit, with a message that starts "is".

namespace emosweep::pickle {

// Of a list, a tuple or a set.
std::span<const Value> items_of(const Value& value);

// A dictionary's keys and values in turn.
std::span<const Value> entries_of(const Value& value);

bool is_text(const Value& value);
// Whether it is a list that starts with text.
bool is_list_of_text(const Value& value);
std::string_view text_of(const Value& value);

// Python's or NumPy's.
std::int64_t integer_of(const Value& value);

// Of a list of numbers, or of an array with one dimension.
std::vector<float> numbers_of(const Value& value, std::size_t max_count);

// Of a list of those, or of an array with two dimensions.
std::vector<std::vector<float>> rows_of(const Value& value, std::size_t max_rows,
                                        std::size_t max_count);

}  // namespace emosweep::pickle
