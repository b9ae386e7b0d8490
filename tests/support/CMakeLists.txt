emosweep_library(test_support PCH test_support PUBLIC base GTest::gmock)
get_target_property(base_headers base PRECOMPILE_HEADERS)
target_precompile_headers(test_support PRIVATE ${base_headers} <gmock/gmock.h> <gtest/gtest.h>)
