find_package(Boost REQUIRED CONFIG)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(LibArchive REQUIRED)
find_package(simdjson REQUIRED CONFIG)

emosweep_library(formats PUBLIC base
  PRIVATE process Boost::headers ICU::uc LibArchive::LibArchive simdjson::simdjson)

# Arrow's own CMake package insists on finding everything that Arrow was built with.
find_path(ARROW_INCLUDE_DIR parquet/arrow/reader.h REQUIRED)
find_library(ARROW_LIBRARY arrow REQUIRED)
find_library(PARQUET_LIBRARY parquet REQUIRED)
add_executable(emosweep-parquet parquet/main.cpp)
target_include_directories(emosweep-parquet SYSTEM PRIVATE ${ARROW_INCLUDE_DIR})
target_link_libraries(emosweep-parquet PRIVATE base ${PARQUET_LIBRARY} ${ARROW_LIBRARY})
