#pragma once

#include <filesystem>
#include <string_view>

#include <gtest/gtest.h>

#include "common/base/json.h"

// What some tests need beyond the toolchain. Tests run in the repository's root.

namespace emosweep {

// A RoBERTa that needs no download.
inline constexpr auto tiny_roberta = "tests/vectors/tiny-roberta";

// A path in the folder of real corpora and test vectors, EMOSWEEP_REFERENCE_DIR.
std::filesystem::path reference_path(std::string_view relative);

// For a test that can be run at a larger scale: the variable's number, if it is set.
int scale_from(const char* variable, int usual);

// Whether EMOSWEEP_ORACLE_PYTHON names a Python that has deploy/environment-oracles.yml's packages.
bool has_oracles();

// Runs tests/oracles/<script> with `question` on its standard input, and returns what it prints.
Json ask_oracle(std::string_view script, const Json& question);

}  // namespace emosweep

#define SKIP_WITHOUT_REFERENCE(relative)                                \
  if (!std::filesystem::exists(::emosweep::reference_path(relative))) { \
    GTEST_SKIP() << "EMOSWEEP_REFERENCE_DIR has no " << (relative);     \
  }

#define SKIP_WITHOUT_ORACLES()                           \
  if (!::emosweep::has_oracles()) {                      \
    GTEST_SKIP() << "EMOSWEEP_ORACLE_PYTHON is not set"; \
  }
