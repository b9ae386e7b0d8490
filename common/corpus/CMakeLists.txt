find_package(Boost REQUIRED CONFIG)
find_package(ICU REQUIRED COMPONENTS uc)

emosweep_library(corpus PUBLIC metrics PRIVATE Boost::headers ICU::uc)
