find_package(Boost REQUIRED CONFIG COMPONENTS url)
find_package(OpenSSL REQUIRED)

emosweep_library(http PUBLIC base PRIVATE files telemetry Boost::url OpenSSL::SSL)
