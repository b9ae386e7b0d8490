find_package(prometheus-cpp REQUIRED CONFIG)
find_package(spdlog REQUIRED)

emosweep_library(telemetry PUBLIC base PRIVATE prometheus-cpp::core spdlog::spdlog)
