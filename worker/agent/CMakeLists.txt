find_package(Boost REQUIRED CONFIG COMPONENTS url)

emosweep_library(agent PUBLIC protocol telemetry PRIVATE process Boost::url)
