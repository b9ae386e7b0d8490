#include "common/formats/pickle.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <map>
#include <string>

#include "common/base/error.h"
#include "common/base/words.h"

namespace emosweep::pickle {
namespace {

// As Python's pickletools names them.
enum class Op : std::uint8_t {
  proto = 0x80,
  frame = 0x95,
  stop = '.',
  mark = '(',
  pop = '0',
  pop_mark = '1',
  none = 'N',
  newtrue = 0x88,
  newfalse = 0x89,
  binfloat = 'G',
  binint = 'J',
  binint1 = 'K',
  binint2 = 'M',
  long1 = 0x8a,
  short_binunicode = 0x8c,
  binunicode = 'X',
  binunicode8 = 0x8d,
  short_binstring = 'U',
  binstring = 'T',
  short_binbytes = 'C',
  binbytes = 'B',
  binbytes8 = 0x8e,
  bytearray8 = 0x96,
  empty_list = ']',
  empty_tuple = ')',
  empty_set = 0x8f,
  empty_dict = '}',
  tuple = 't',
  tuple1 = 0x85,
  tuple2 = 0x86,
  tuple3 = 0x87,
  frozenset = 0x91,
  append = 'a',
  appends = 'e',
  additems = 0x90,
  setitem = 's',
  setitems = 'u',
  memoize = 0x94,
  binput = 'q',
  long_binput = 'r',
  binget = 'h',
  long_binget = 'j',
  global = 'c',
  stack_global = 0x93,
  inst = 'i',
  reduce = 'R',
  build = 'b',
};

Callable find_callable(std::string_view module, std::string_view name) {
  static const std::map<std::pair<std::string_view, std::string_view>, Callable> known{
      {{"builtins", "set"}, Callable::set},
      {{"__builtin__", "set"}, Callable::set},
      {{"builtins", "bytes"}, Callable::bytes},
      {{"__builtin__", "bytes"}, Callable::bytes},
      {{"_codecs", "encode"}, Callable::encode},
      {{"numpy", "ndarray"}, Callable::ndarray},
      {{"numpy", "dtype"}, Callable::dtype},
      // NumPy 1, then NumPy 2.
      {{"numpy.core.multiarray", "_reconstruct"}, Callable::reconstruct},
      {{"numpy.core.multiarray", "scalar"}, Callable::scalar},
      {{"numpy.core.numeric", "_frombuffer"}, Callable::from_buffer},
      {{"numpy._core.multiarray", "_reconstruct"}, Callable::reconstruct},
      {{"numpy._core.multiarray", "scalar"}, Callable::scalar},
      {{"numpy._core.numeric", "_frombuffer"}, Callable::from_buffer}};
  const auto found = known.find({module, name});
  if (found == known.end()) {
    throw InputError(
        "it names the callable {}; only lists, dictionaries, text, numbers and NumPy arrays are "
        "read, and nothing is run",
        quote(fmt::format("{}.{}", module, name)));
  }
  return found->second;
}

// Python's stack machine, without the part that runs things.
class Machine {
 public:
  Machine(std::string_view bytes, std::deque<Object>& objects)
      : size_(bytes.size()), rest_(bytes), objects_(objects) {}

  Value run() {
    for (std::size_t count = 0; count < max_instructions; ++count) {
      const auto op = read<Op>();
      if (op == Op::stop) {
        require(rest_.empty(), "more follows the first pickle's end");
        return pop();
      }
      if (const auto value = read_literal(op)) {
        stack_.push_back(*value);
      } else if (!build(op) && !steer(op)) {
        refuse(
            fmt::format("the instruction {:#04x} is not one of plain data", fmt::underlying(op)));
      }
    }
    throw InputError("it has more than the limit of {} instructions", max_instructions);
  }

 private:
  std::optional<Value> read_literal(Op op) {
    switch (op) {
      case Op::none:
        return std::monostate();
      case Op::newtrue:
        return std::int64_t{1};
      case Op::newfalse:
        return std::int64_t{0};
      case Op::binint:
        return std::int64_t{read<std::int32_t>()};
      case Op::binint1:
        return std::int64_t{read<std::uint8_t>()};
      case Op::binint2:
        return std::int64_t{read<std::uint16_t>()};
      case Op::long1:
        return to_integer(read_counted<std::uint8_t>());
      case Op::binfloat:
        return std::bit_cast<double>(__builtin_bswap64(read<std::uint64_t>()));
      case Op::short_binunicode:
      case Op::short_binstring:
        return read_counted<std::uint8_t>();
      case Op::binunicode:
      case Op::binstring:
        return read_counted<std::uint32_t>();
      case Op::binunicode8:
        return read_counted<std::uint64_t>();
      case Op::short_binbytes:
        return Bytes{read_counted<std::uint8_t>()};
      case Op::binbytes:
        return Bytes{read_counted<std::uint32_t>()};
      case Op::binbytes8:
      case Op::bytearray8:
        return Bytes{read_counted<std::uint64_t>()};
      case Op::binget:
        return recall(read<std::uint8_t>());
      case Op::long_binget:
        return recall(read<std::uint32_t>());
      case Op::global:
      case Op::inst:
        return read_global(op);
      default:
        return std::nullopt;
    }
  }

  bool build(Op op) {
    using enum Object::Kind;
    switch (op) {
      case Op::empty_list:
      case Op::empty_tuple:
      case Op::empty_set:
        return make(sequence, 0);
      case Op::empty_dict:
        return make(dictionary, 0);
      case Op::tuple1:
        return make(sequence, 1);
      case Op::tuple2:
        return make(sequence, 2);
      case Op::tuple3:
        return make(sequence, 3);
      case Op::tuple:
      case Op::frozenset:
        return make(sequence, close_mark());
      case Op::reduce:
        return make(call, 2);
      case Op::append:
        return extend(sequence, 1);
      case Op::appends:
      case Op::additems:
        return extend(sequence, close_mark());
      case Op::setitem:
        return extend(dictionary, 2);
      case Op::setitems:
        return extend(dictionary, close_mark());
      case Op::build:
        return extend(call, 1);
      default:
        return false;
    }
  }

  bool steer(Op op) {
    switch (op) {
      case Op::proto:
        read<std::uint8_t>();
        break;
      case Op::frame:
        read<std::uint64_t>();
        break;
      case Op::mark:
        marks_.push_back(stack_.size());
        break;
      case Op::pop:
        pop();
        break;
      case Op::pop_mark:
        stack_.resize(stack_.size() - close_mark());
        break;
      case Op::memoize:
        remember(memo_.size());
        break;
      case Op::binput:
        remember(read<std::uint8_t>());
        break;
      case Op::long_binput:
        remember(read<std::uint32_t>());
        break;
      case Op::stack_global: {
        const std::string_view name = pop_text();
        stack_.emplace_back(find_callable(pop_text(), name));
        break;
      }
      default:
        return false;
    }
    return true;
  }

  // Of the stack's top `count` values.
  bool make(Object::Kind kind, std::size_t count) {
    if (objects_.size() == max_objects) {
      throw InputError("it has more than the limit of {} objects", max_objects);
    }
    Object& object = objects_.emplace_back(Object{kind});
    move_top(count, object);
    stack_.emplace_back(&object);
    return true;
  }

  // Moves the stack's top `count` values into the object below them.
  bool extend(Object::Kind kind, std::size_t count) {
    require(count < stack_.size(), "the stack is empty");
    Object* const* object = std::get_if<Object*>(&stack_[stack_.size() - count - 1]);
    require(object != nullptr && (*object)->kind == kind, "it adds to what cannot be added to");
    require(kind != Object::Kind::dictionary || count % 2 == 0, "a key has no value");
    move_top(count, **object);
    return true;
  }

  void move_top(std::size_t count, Object& to) {
    require(count <= stack_.size(), "the stack is empty");
    to.items.insert(to.items.end(), stack_.end() - count, stack_.end());
    stack_.resize(stack_.size() - count);
  }

  // Returns how many values stand above it.
  std::size_t close_mark() {
    require(!marks_.empty() && marks_.back() <= stack_.size(), "a mark is missing");
    const std::size_t count = stack_.size() - marks_.back();
    marks_.pop_back();
    return count;
  }

  Value pop() {
    require(!stack_.empty(), "the stack is empty");
    const Value top = stack_.back();
    stack_.pop_back();
    return top;
  }

  std::string_view pop_text() {
    const Value top = pop();
    require(std::holds_alternative<std::string_view>(top), "a name is not text");
    return std::get<std::string_view>(top);
  }

  // Python numbers its memos in order, from 0 or from 1.
  void remember(std::size_t index) {
    require(!stack_.empty() && index <= memo_.size() + 1, "a memo is out of order");
    memo_.resize(std::max(memo_.size(), index + 1));
    memo_[index] = stack_.back();
  }

  Value recall(std::size_t index) const {
    require(index < memo_.size(), "a memo is missing");
    return memo_[index];
  }

  Value read_global(Op op) {
    std::array<std::string_view, 2> lines;
    for (std::string_view& line : lines) {
      line = take(rest_.find('\n'));
      take(1);
    }
    const Callable callable = find_callable(lines[0], lines[1]);
    require(op == Op::global, "it makes an instance of a class");
    return callable;
  }

  std::int64_t to_integer(std::string_view little_endian) const {
    require(little_endian.size() <= sizeof(std::int64_t), "an integer has more than 64 bits");
    const bool is_negative = !little_endian.empty() && (little_endian.back() & 0x80) != 0;
    std::int64_t value = is_negative ? -1 : 0;
    std::memcpy(&value, little_endian.data(), little_endian.size());
    return value;
  }

  template <typename T>
  T read() {
    std::array<char, sizeof(T)> bytes{};
    std::ranges::copy(take(sizeof(T)), bytes.begin());
    return std::bit_cast<T>(bytes);
  }

  template <typename Count>
  std::string_view read_counted() {
    return take(read<Count>());
  }

  std::string_view take(std::size_t count) {
    if (count > rest_.size()) {
      throw InputError("it is cut short at {} bytes", size_);
    }
    return std::exchange(rest_, rest_.substr(count)).substr(0, count);
  }

  void require(bool holds, std::string_view otherwise) const {
    if (!holds) {
      refuse(otherwise);
    }
  }

  [[noreturn]] void refuse(std::string_view reason) const {
    throw InputError("at byte {}, {}", size_ - rest_.size(), reason);
  }

  std::size_t size_;
  std::string_view rest_;
  std::deque<Object>& objects_;
  std::vector<Value> stack_;
  std::vector<std::size_t> marks_;
  std::vector<Value> memo_;
};

}  // namespace

bool is_pickle(std::string_view head) {
  return head.size() >= 2 && head[0] == '\x80' && head[1] >= 2 && head[1] <= 5;
}

Pickle::Pickle(std::string_view bytes) {
  if (!is_pickle(bytes)) {
    throw InputError("it is not a pickle of protocol 2 to 5");
  }
  root_ = Machine(bytes, objects_).run();
}

}  // namespace emosweep::pickle
