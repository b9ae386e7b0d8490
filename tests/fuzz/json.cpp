#include "tests/fuzz/target.h"

// Not decoded, as DAG-ERC's files are not.
FUZZ_TARGET(bytes) {
  finish_reading(is_emorynlp_json(bytes) ? read_emorynlp_json({"file", bytes})
                                         : read_objects({"file", bytes}, {{}, Purpose::training}));
}
