emosweep_library(trainer PCH layers PUBLIC models metrics)

# See backends/gloo.cpp.
set(gloo_stand_ins ${CMAKE_CURRENT_BINARY_DIR}/gloo_stand_ins)
foreach(header algorithm common/error context rendezvous/store transport/device)
  file(CONFIGURE OUTPUT ${gloo_stand_ins}/gloo/${header}.h CONTENT "")
endforeach()
target_include_directories(trainer PRIVATE ${gloo_stand_ins})
target_sources(trainer PRIVATE
  backends/gloo.cpp backends/$<IF:$<BOOL:${EMOSWEEP_CUDA}>,cuda,no_cuda>.cpp)

add_executable(emosweep-trainer main.cpp)
target_link_libraries(emosweep-trainer PRIVATE trainer)
target_precompile_headers(emosweep-trainer REUSE_FROM layers)
