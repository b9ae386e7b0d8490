find_package(Boost REQUIRED CONFIG COMPONENTS url)
find_package(spdlog REQUIRED)

emosweep_library(agent PUBLIC protocol telemetry PRIVATE process Boost::url spdlog::spdlog)
