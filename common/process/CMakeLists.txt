find_package(Boost REQUIRED CONFIG COMPONENTS process)

emosweep_library(process PUBLIC base PRIVATE Boost::process)
