# How a folder becomes a target. Every .cpp file directly in the folder belongs to it, and includes
# are written from the repository's root.

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
# libtorch has a oneDNN of its own inside, which must not bind to the inline functions of ours.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

include_directories(${PROJECT_SOURCE_DIR})
add_compile_options(
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow=local;-Wno-missing-field-initializers>"
  # Lets ccache see through precompiled headers.
  "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fpch-preprocess>")

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

# emosweep_library(NAME [PCH TARGET] <arguments of target_link_libraries>...)
# Reuses the precompiled header of TARGET, by default that of `base`. Optional back ends live in the
# subfolder `backends`, from which the caller picks.
function(emosweep_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PCH" "")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} ${arg_UNPARSED_ARGUMENTS})
  if(NOT arg_PCH)
    set(arg_PCH base)
  endif()
  if(NOT name STREQUAL arg_PCH)
    target_precompile_headers(${name} REUSE_FROM ${arg_PCH})
  endif()
endfunction()

# emosweep_embed(TARGET FUNCTION FILE...)
# Defines `std::vector<EmbeddedFile> emosweep::FUNCTION()`, which returns the files' text.
function(emosweep_embed target function)
  set(entries "")
  foreach(path ${ARGN})
    file(READ ${path} text)
    cmake_path(GET path FILENAME name)
    string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.cpp.in ${source} @ONLY)
  target_sources(${target} PRIVATE ${source})
endfunction()
