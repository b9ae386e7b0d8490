find_package(Boost REQUIRED CONFIG)

emosweep_library(cli PUBLIC agent daemon process PRIVATE Boost::headers corpus search spec)
file(GLOB subjects CONFIGURE_DEPENDS */*.cpp)
list(FILTER subjects EXCLUDE REGEX "/flags/[^/]*$")
target_sources(cli PRIVATE ${subjects})
emosweep_embed(cli paper_sweep_files
  ${PROJECT_SOURCE_DIR}/examples/emotionic.yaml ${PROJECT_SOURCE_DIR}/examples/topk.yaml)
emosweep_embed(cli demo_files
  ${PROJECT_SOURCE_DIR}/examples/sample.csv ${PROJECT_SOURCE_DIR}/examples/sample.yaml)

# PostgreSQL's programs are found beside ours, where an installation has them.
file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
foreach(name initdb pg_dump pg_restore postgres psql)
  find_program(${name}_PROGRAM ${name} REQUIRED)
  file(CREATE_LINK ${${name}_PROGRAM} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name} SYMBOLIC)
endforeach()

add_subdirectory(flags)
add_executable(emosweep main.cpp)
target_link_libraries(emosweep PRIVATE flags)
add_dependencies(emosweep emosweep-parquet)
