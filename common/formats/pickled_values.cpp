#include "common/formats/pickled_values.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <optional>

#include "common/base/error.h"
#include "common/base/words.h"

namespace emosweep::pickle {
namespace {

const Object* object_of(const Value& value, Object::Kind kind) {
  Object* const* object = std::get_if<Object*>(&value);
  return object != nullptr && (*object)->kind == kind ? *object : nullptr;
}

// Unlike `items_of`, it does not look into a set, which could hold itself.
std::span<const Value> sequence_of(const Value& value) {
  const Object* sequence = object_of(value, Object::Kind::sequence);
  if (sequence == nullptr) {
    throw InputError("is not a list");
  }
  return sequence->items;
}

const Value& at(std::span<const Value> values, std::size_t index) {
  if (index >= values.size()) {
    throw InputError("is not as Python and NumPy write it");
  }
  return values[index];
}

struct Call {
  std::span<const Value> arguments;
  std::span<const Value> state;
};

std::optional<Call> call_of(const Value& value, Callable callable) {
  const Object* call = object_of(value, Object::Kind::call);
  const auto* called = call != nullptr ? std::get_if<Callable>(&call->items.front()) : nullptr;
  if (called == nullptr || *called != callable) {
    return std::nullopt;
  }
  return Call{sequence_of(call->items[1]),
              call->items.size() > 2 ? sequence_of(call->items[2]) : std::span<const Value>()};
}

// Protocol 2 has no bytes, and writes each one as the character of that number.
std::string bytes_of(const Value& value, std::size_t expected_size) {
  const auto encoded = call_of(value, Callable::encode);
  const auto* plain = std::get_if<Bytes>(&value);
  const std::string_view text =
      encoded ? text_of(at(encoded->arguments, 0)) : (plain != nullptr ? plain->data : "");
  std::string bytes(text.substr(0, 2 * expected_size + 1));
  if (encoded) {
    std::size_t size = 0;
    for (std::size_t next = 0; next < bytes.size(); ++next) {
      const unsigned char lead = bytes[next];
      bytes[size++] = lead < 0x80 ? lead : (lead << 6U) | (bytes[++next] & 0x3fU);
    }
    bytes.resize(size);
  }
  if (bytes.size() != expected_size) {
    throw InputError("is an array whose data does not fill its shape");
  }
  return bytes;
}

struct ElementType {
  std::size_t size;
  double (*read)(const char*);
};

template <typename T>
constexpr ElementType element_type{sizeof(T), [](const char* bytes) {
                                     T value{};
                                     std::memcpy(&value, bytes, sizeof value);
                                     return static_cast<double>(value);
                                   }};

ElementType type_of(const Value& value) {
  static const std::map<std::string_view, ElementType> types{
      {"f2", element_type<_Float16>},     {"f4", element_type<float>},
      {"f8", element_type<double>},       {"i1", element_type<std::int8_t>},
      {"i2", element_type<std::int16_t>}, {"i4", element_type<std::int32_t>},
      {"i8", element_type<std::int64_t>}, {"u1", element_type<std::uint8_t>},
      {"b1", element_type<std::uint8_t>}};
  const Call dtype = call_of(value, Callable::dtype).value_or(Call());
  const std::string_view name = text_of(at(dtype.arguments, 0));
  if (!types.contains(name) || text_of(at(dtype.state, 1)) == ">") {
    throw InputError("is of NumPy's type {}, and not a little-endian number", quote(name));
  }
  return types.at(name);
}

double number_of(const Value& value) {
  if (const auto* integer = std::get_if<std::int64_t>(&value)) {
    return *integer;
  }
  if (const auto* real = std::get_if<double>(&value)) {
    return *real;
  }
  const auto scalar = call_of(value, Callable::scalar);
  if (!scalar) {
    throw InputError("is not a number");
  }
  const ElementType type = type_of(at(scalar->arguments, 0));
  return type.read(bytes_of(at(scalar->arguments, 1), type.size).data());
}

struct Array {
  std::span<const Value> shape;
  ElementType type;
  const Value& data;
  bool is_by_rows;
};

std::optional<Array> array_of(const Value& value) {
  if (const auto call = call_of(value, Callable::reconstruct)) {
    const auto& state = call->state;
    return Array{sequence_of(at(state, 1)), type_of(at(state, 2)), at(state, 4),
                 integer_of(at(state, 3)) == 0};
  }
  if (const auto call = call_of(value, Callable::from_buffer)) {
    const auto& arguments = call->arguments;
    return Array{sequence_of(at(arguments, 2)), type_of(at(arguments, 1)), at(arguments, 0),
                 text_of(at(arguments, 3)) == "C"};
  }
  return std::nullopt;
}

std::size_t within(std::size_t count, std::size_t most) {
  if (count > most) {
    throw InputError("is {} long, and the limit is {}", count, most);
  }
  return count;
}

// An array with one dimension is one row.
std::vector<std::vector<float>> read_array(const Array& array, std::size_t dimensions,
                                           std::size_t max_rows, std::size_t max_count) {
  if (array.shape.size() != dimensions) {
    throw InputError("is an array with {}", count_of(array.shape.size(), "dimension"));
  }
  const std::size_t height = dimensions == 1 ? 1 : within(integer_of(array.shape[0]), max_rows);
  const std::size_t width = within(integer_of(array.shape.back()), max_count);
  const std::string bytes = bytes_of(array.data, height * width * array.type.size);
  std::vector rows(height, std::vector<float>(width));
  for (std::size_t i = 0; i < height; ++i) {
    for (std::size_t j = 0; j < width; ++j) {
      const std::size_t index = array.is_by_rows ? i * width + j : j * height + i;
      rows[i][j] = array.type.read(&bytes[index * array.type.size]);
    }
  }
  return rows;
}

}  // namespace

std::span<const Value> items_of(const Value& value) {
  const auto set = call_of(value, Callable::set);
  return sequence_of(set ? at(set->arguments, 0) : value);
}

std::span<const Value> entries_of(const Value& value) {
  const Object* dictionary = object_of(value, Object::Kind::dictionary);
  if (dictionary == nullptr) {
    throw InputError("is not a dictionary");
  }
  return dictionary->items;
}

bool is_text(const Value& value) {
  return std::holds_alternative<std::string_view>(value);
}

bool is_list_of_text(const Value& value) {
  const Object* list = object_of(value, Object::Kind::sequence);
  return list != nullptr && !list->items.empty() && is_text(list->items.front());
}

std::string_view text_of(const Value& value) {
  if (!is_text(value)) {
    throw InputError("is not text");
  }
  return std::get<std::string_view>(value);
}

std::int64_t integer_of(const Value& value) {
  const double number = number_of(value);
  if (number != std::trunc(number) || std::abs(number) > 0x1p53) {
    throw InputError("is not a whole number of at most 15 digits");
  }
  return static_cast<std::int64_t>(number);
}

std::vector<float> numbers_of(const Value& value, std::size_t max_count) {
  if (const auto array = array_of(value)) {
    return std::move(read_array(*array, 1, 1, max_count).front());
  }
  std::vector<float> numbers(within(sequence_of(value).size(), max_count));
  std::ranges::transform(sequence_of(value), numbers.begin(), number_of);
  return numbers;
}

std::vector<std::vector<float>> rows_of(const Value& value, std::size_t max_rows,
                                        std::size_t max_count) {
  if (const auto array = array_of(value)) {
    return read_array(*array, 2, max_rows, max_count);
  }
  std::vector<std::vector<float>> rows(within(sequence_of(value).size(), max_rows));
  std::ranges::transform(sequence_of(value), rows.begin(),
                         [&](const Value& row) { return numbers_of(row, max_count); });
  return rows;
}

}  // namespace emosweep::pickle
