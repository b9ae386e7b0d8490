#include "tests/fuzz/target.h"

FUZZ_TARGET(bytes) {
  const auto [texts, labels] = two_texts(bytes);
  finish_reading(read_dailydialog(texts, labels, Split::train));
}
