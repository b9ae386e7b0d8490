emosweep_test(model_tests PCH model_tests trainer)
target_precompile_headers(model_tests PRIVATE
  <ATen/ATen.h> <fmt/ranges.h> <gmock/gmock.h> <gtest/gtest.h> <nlohmann/json.hpp>)
add_dependencies(model_tests emosweep-trainer)
if(EMOSWEEP_CUDA)
  target_sources(model_tests PRIVATE backends/cuda.cpp)
endif()
