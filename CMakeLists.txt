cmake_minimum_required(VERSION 3.25)
project(emosweep VERSION 0.1.0 LANGUAGES CXX)

option(EMOSWEEP_CUDA "Build the trainer with CUDA and NCCL" OFF)
option(EMOSWEEP_TRAINER_ONLY "Build only the models, the trainer and their tests" OFF)
option(EMOSWEEP_FUZZ "Build only the fuzz targets; cmake/fuzz.cmake sets it" OFF)

include(cmake/targets.cmake)
enable_testing()

set(folders common/base common/job common/metrics)
set(training models worker/trainer)
set(reading common/spec common/formats common/corpus common/files common/process)
set(service common/protocol sql scheduler/core scheduler/report scheduler/store scheduler/api
  scheduler/daemon worker/agent cli)

if(EMOSWEEP_FUZZ)
  list(APPEND folders ${reading} tests/fuzz)
else()
  include(cmake/libtorch.cmake)
  list(APPEND folders ${training})
  if(NOT EMOSWEEP_TRAINER_ONLY)
    list(APPEND folders ${reading} ${service})
  endif()
  list(APPEND folders tests)
endif()

foreach(folder ${folders})
  add_subdirectory(${folder})
endforeach()
