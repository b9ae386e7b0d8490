find_package(CLI11 REQUIRED)

emosweep_library(flags PCH flags PUBLIC cli CLI11::CLI11)
target_compile_definitions(flags PUBLIC CLI11_COMPILE PRIVATE EMOSWEEP_VERSION="${PROJECT_VERSION}")
target_precompile_headers(flags PRIVATE <CLI/CLI.hpp>)
