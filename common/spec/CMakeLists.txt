find_package(yaml-cpp REQUIRED)

emosweep_library(spec PUBLIC metrics PRIVATE formats yaml-cpp::yaml-cpp)
