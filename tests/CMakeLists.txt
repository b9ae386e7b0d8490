find_package(GTest REQUIRED CONFIG)
include(GoogleTest)

# The tests spend their time in the libraries that they call, and far longer being compiled.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-O0>)

# emosweep_test(NAME [PCH TARGET] LIBRARY...): the folder's .cpp files become the program NAME.
function(emosweep_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PCH" "")
  if(NOT arg_PCH)
    set(arg_PCH test_support)
  endif()
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE test_support GTest::gmock_main ${arg_UNPARSED_ARGUMENTS})
  if(NOT name STREQUAL arg_PCH)
    target_precompile_headers(${name} REUSE_FROM ${arg_PCH})
  endif()
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    # Tests run side by side, so idle OpenMP threads must not spin.
    PROPERTIES TIMEOUT 300 ENVIRONMENT OMP_WAIT_POLICY=passive)
endfunction()

add_subdirectory(support)
if(TARGET trainer)
  add_subdirectory(models)
endif()
if(TARGET trainer AND TARGET corpus)
  add_subdirectory(text)
endif()

if(NOT EMOSWEEP_TRAINER_ONLY)
  add_subdirectory(common)
  add_subdirectory(corpus)
  add_subdirectory(fuzz)
  add_subdirectory(scheduler)
  add_subdirectory(system)
endif()
