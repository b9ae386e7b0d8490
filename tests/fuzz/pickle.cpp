#include "tests/fuzz/target.h"

FUZZ_TARGET(bytes) {
  finish_reading(read_cosmic({"file", bytes}));
}
