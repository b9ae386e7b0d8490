find_package(Boost REQUIRED CONFIG)
find_package(yaml-cpp REQUIRED)

emosweep_library(spec PUBLIC metrics PRIVATE formats Boost::headers yaml-cpp::yaml-cpp)
