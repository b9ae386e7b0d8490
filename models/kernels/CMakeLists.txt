# Kernels see raw pointers only, so they compile quickly, and under nvcc too.
add_library(kernels STATIC backends/cpu.cpp)
target_link_libraries(kernels PUBLIC libtorch PRIVATE m)
set_source_files_properties(backends/cpu.cpp PROPERTIES COMPILE_OPTIONS
  "-O3;-fno-math-errno;-fno-trapping-math;-fno-signed-zeros;-fassociative-math;-ffp-contract=fast")

if(EMOSWEEP_CUDA)
  target_sources(kernels PRIVATE backends/cuda.cu)
  target_compile_options(kernels PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr>)
else()
  target_sources(kernels PRIVATE backends/no_cuda.cpp)
endif()
