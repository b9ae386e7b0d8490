# Defines the target `libtorch`, from conda-forge's package or from the `torch` folder of a Python
# installation on CMAKE_PREFIX_PATH. libtorch's own CMake package is not used, since it insists on
# finding everything that libtorch was built with.

find_path(TORCH_INCLUDE_DIR ATen/ATen.h REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)

add_library(libtorch INTERFACE)
target_include_directories(libtorch SYSTEM INTERFACE
  ${TORCH_INCLUDE_DIR} ${TORCH_INCLUDE_DIR}/torch/csrc/api/include)
target_link_libraries(libtorch INTERFACE OpenMP::OpenMP_CXX)

set(torch_libraries torch_cpu c10)
if(EMOSWEEP_CUDA)
  if(NOT CMAKE_CUDA_ARCHITECTURES)
    set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 90)
  endif()
  set(CMAKE_CUDA_STANDARD 20)
  set(CMAKE_CUDA_RUNTIME_LIBRARY Shared)
  set(CMAKE_CUDA_HOST_COMPILER ${CMAKE_CXX_COMPILER})
  enable_language(CUDA)
  find_package(CUDAToolkit REQUIRED)
  find_path(NCCL_INCLUDE_DIR nccl.h REQUIRED)
  target_include_directories(libtorch SYSTEM INTERFACE ${NCCL_INCLUDE_DIR})
  target_link_libraries(libtorch INTERFACE CUDA::cudart)
  # torch_cuda registers its operators when it is loaded, so it is needed though nothing calls it.
  target_link_options(libtorch INTERFACE LINKER:--no-as-needed)
  list(PREPEND torch_libraries torch_cuda c10_cuda)
endif()

foreach(name ${torch_libraries})
  find_library(${name}_LIBRARY ${name} REQUIRED)
  target_link_libraries(libtorch INTERFACE ${${name}_LIBRARY})
endforeach()
