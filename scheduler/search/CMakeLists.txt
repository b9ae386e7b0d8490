find_package(Boost REQUIRED CONFIG)

emosweep_library(search PUBLIC core spec PRIVATE Boost::headers)
