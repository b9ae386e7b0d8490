find_package(Boost REQUIRED CONFIG)

emosweep_library(report PUBLIC job PRIVATE Boost::headers)
