#include "common/spec/sweep_file.h"

#include "tests/fuzz/target.h"

// What follows a form feed is the argument of a --set.
FUZZ_TARGET(bytes) {
  const std::size_t feed = bytes.find('\f');
  const SweepFile file =
      read_sweep_file(bytes.substr(0, feed), "file",
                      std::vector(feed == std::string::npos ? 0 : 1, bytes.substr(feed + 1)));
  for (const Parameter& parameter : file.parameters) {
    for (const double quantile : {0.0, 0.3, 1.0}) {
      parameter.span_of(parameter.at(quantile));
    }
  }
}
