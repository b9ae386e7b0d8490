find_package(Boost REQUIRED CONFIG COMPONENTS url)
find_package(OpenSSL REQUIRED)
find_package(spdlog REQUIRED)

emosweep_library(api PUBLIC store spec PRIVATE corpus report Boost::url OpenSSL::SSL spdlog::spdlog)
file(GLOB descriptions CONFIGURE_DEPENDS openapi/*.yaml)
emosweep_embed(api api_files ${descriptions})
