emosweep_test(system_tests api cli corpus)
add_dependencies(system_tests emosweep emosweep-trainer)
