find_package(libpqxx REQUIRED CONFIG)

emosweep_library(store PUBLIC core protocol PRIVATE sql libpqxx::pqxx)
