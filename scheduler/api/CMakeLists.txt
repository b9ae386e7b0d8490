find_package(Boost REQUIRED CONFIG COMPONENTS url)
find_package(LibArchive REQUIRED)
find_package(OpenSSL REQUIRED)

emosweep_library(api PUBLIC store spec
  PRIVATE corpus report Boost::url LibArchive::LibArchive OpenSSL::SSL)
file(GLOB mlflow CONFIGURE_DEPENDS mlflow/*.cpp)
target_sources(api PRIVATE ${mlflow})
file(GLOB descriptions CONFIGURE_DEPENDS openapi/*.yaml)
emosweep_embed(api api_files ${descriptions})
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.yaml)
emosweep_embed(api example_files ${examples})
