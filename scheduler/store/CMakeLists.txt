find_package(libpqxx REQUIRED CONFIG)
find_package(PostgreSQL REQUIRED)

emosweep_library(store PUBLIC core protocol search telemetry PRIVATE sql libpqxx::pqxx
  PostgreSQL::PostgreSQL)
