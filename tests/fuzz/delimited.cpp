#include "tests/fuzz/target.h"

FUZZ_TARGET(bytes) {
  const ReadOptions options{
      .order_by = bytes.contains("said_at") ? std::optional<std::string>("said_at") : std::nullopt};
  finish_reading(read_delimited(decode({"file", bytes}, "UTF-8"), {options, Purpose::training}));
}
