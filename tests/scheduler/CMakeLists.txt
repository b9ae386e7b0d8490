emosweep_test(scheduler_tests api cli core report search sql store)

# It runs the cores a thousand times over.
set_source_files_properties(simulation_test.cpp PROPERTIES
  COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
