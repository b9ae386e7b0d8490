find_package(cpr REQUIRED)

emosweep_test(system_tests api cli corpus cpr::cpr)
add_dependencies(system_tests emosweep)
if(TARGET emosweep-trainer)
  add_dependencies(system_tests emosweep-trainer)
endif()
