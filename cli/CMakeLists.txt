find_package(spdlog REQUIRED)
find_program(INITDB initdb REQUIRED)
cmake_path(GET INITDB PARENT_PATH postgres_programs)

emosweep_library(cli PUBLIC agent daemon process PRIVATE corpus search spec spdlog::spdlog)
emosweep_embed(cli recipe_files
  ${PROJECT_SOURCE_DIR}/examples/emotionic.yaml ${PROJECT_SOURCE_DIR}/examples/topk.yaml)
set_source_files_properties(postgres.cpp PROPERTIES
  COMPILE_DEFINITIONS EMOSWEEP_POSTGRES_PROGRAMS="${postgres_programs}")

add_subdirectory(flags)
add_executable(emosweep main.cpp)
target_link_libraries(emosweep PRIVATE flags)
add_dependencies(emosweep emosweep-parquet)
