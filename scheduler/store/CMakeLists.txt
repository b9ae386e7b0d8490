find_package(libpqxx REQUIRED CONFIG)

emosweep_library(store PUBLIC core protocol search PRIVATE sql libpqxx::pqxx)
