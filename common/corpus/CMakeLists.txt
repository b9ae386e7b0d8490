find_package(Boost REQUIRED CONFIG)

emosweep_library(corpus PUBLIC formats metrics PRIVATE files Boost::headers)
