#include "tests/fuzz/target.h"

FUZZ_TARGET(bytes) {
  const auto [transcript, evaluation] = two_texts(bytes);
  int dropped = 0;
  finish_reading(read_iemocap("Ses01F_impro01", transcript, evaluation, dropped));
}
