find_package(cppzmq REQUIRED)

emosweep_library(protocol PUBLIC files PRIVATE cppzmq)
