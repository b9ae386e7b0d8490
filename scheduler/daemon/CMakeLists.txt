find_package(spdlog REQUIRED)

emosweep_library(daemon PUBLIC base PRIVATE api report spdlog::spdlog)
