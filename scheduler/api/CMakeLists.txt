find_package(Boost REQUIRED CONFIG)
find_package(LibArchive REQUIRED)

emosweep_library(api PUBLIC http store spec
  PRIVATE corpus report Boost::headers LibArchive::LibArchive)
file(GLOB handlers CONFIGURE_DEPENDS mlflow/*.cpp rest/*.cpp)
target_sources(api PRIVATE ${handlers})
file(GLOB descriptions CONFIGURE_DEPENDS openapi/*.yaml)
emosweep_embed(api api_files ${descriptions})
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.yaml)
emosweep_embed(api example_files ${examples})
