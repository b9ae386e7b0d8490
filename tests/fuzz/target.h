#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "common/corpus/assemble.h"
#include "common/corpus/description.h"
#include "common/corpus/readers.h"
#include "common/formats/text.h"

// A target is the body of a function of `bytes`, which may refuse them and do nothing worse.
#define FUZZ_TARGET(bytes)                                                            \
  namespace emosweep {                                                                \
  static void fuzz(const std::string&);                                               \
  }                                                                                   \
  extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) { \
    try {                                                                             \
      emosweep::fuzz({data, data + size});                                            \
    } catch (const emosweep::InputError&) {                                           \
      return 0;                                                                       \
    }                                                                                 \
    return 0;                                                                         \
  }                                                                                   \
  static void emosweep::fuzz(const std::string&(bytes))

namespace emosweep {

// For readers of two files, which a form feed divides.
inline std::pair<Source, Source> two_texts(const std::string& bytes) {
  const std::size_t feed = std::min(bytes.find('\f'), bytes.size());
  return {decode({"one", bytes.substr(0, feed)}, "UTF-8"),
          decode({"other", bytes.substr(feed)}, "UTF-8")};
}

// Whatever is accepted can be described, and is stored whole.
inline void finish_reading(UtteranceTable table) {
  const Dataset dataset = assemble({std::move(table)}, {}).dataset;
  check_dataset(dataset);
  dump_json(describe_dataset(dataset));
  invariant(parse_dataset(serialize_dataset(dataset)) == dataset, "a dataset is stored whole");
}

}  // namespace emosweep
