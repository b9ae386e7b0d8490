cmake_minimum_required(VERSION 3.25)
project(emosweep VERSION 0.1.0 LANGUAGES CXX)

option(EMOSWEEP_CUDA "Build the trainer with CUDA and NCCL" OFF)
option(EMOSWEEP_TRAINER_ONLY "Build only the models, the trainer and their tests" OFF)

include(cmake/targets.cmake)
include(cmake/libtorch.cmake)

foreach(folder common/base common/job common/metrics models worker/trainer)
  add_subdirectory(${folder})
endforeach()

if(NOT EMOSWEEP_TRAINER_ONLY)
  foreach(folder
      common/spec common/formats common/corpus common/files common/process common/protocol sql
      scheduler/core scheduler/report scheduler/store scheduler/api scheduler/daemon
      worker/agent cli)
    add_subdirectory(${folder})
  endforeach()
endif()

enable_testing()
add_subdirectory(tests)
