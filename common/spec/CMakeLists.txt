find_package(yaml-cpp REQUIRED)

emosweep_library(spec PUBLIC metrics PRIVATE yaml-cpp::yaml-cpp)
