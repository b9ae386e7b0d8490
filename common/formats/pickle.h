#pragma once

#include <cstdint>
#include <deque>
#include <string_view>
#include <variant>
#include <vector>

// Python's pickles of protocols 2 to 5, as inert data. Nothing is looked up or called: where Python
// would call something, the name and the arguments are only written down.

namespace emosweep::pickle {

// The only callables that a pickle may name.
enum class Callable { set, bytes, encode, ndarray, dtype, reconstruct, from_buffer, scalar };

struct Bytes {
  std::string_view data;
};
struct Object;

// None is the first. A bool is an integer.
using Value =
    std::variant<std::monostate, std::int64_t, double, std::string_view, Bytes, Callable, Object*>;

// Objects may be shared and may hold themselves, so whoever reads them must bound the depth.
struct Object {
  enum class Kind { sequence, dictionary, call };

  Kind kind = Kind::sequence;
  // A dictionary's are its keys and values in turn. A call's are the callable, the arguments, and
  // the state if one was set.
  std::vector<Value> items;
};

inline constexpr std::size_t max_objects = 20'000'000;
inline constexpr std::size_t max_instructions = 100'000'000;

// Whether a file with these first bytes is one.
bool is_pickle(std::string_view head);

class Pickle {
 public:
  // Its values point into `bytes`. Throws InputError, which does not name the file.
  explicit Pickle(std::string_view bytes);

  const Value& root() const { return root_; }

 private:
  std::deque<Object> objects_;
  Value root_;
};

}  // namespace emosweep::pickle
