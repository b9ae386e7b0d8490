add_subdirectory(kernels)
add_subdirectory(layers)

# Each of these folders makes a library of its own name.
set(model_folders emotionic text topk)
foreach(folder ${model_folders})
  add_subdirectory(${folder})
endforeach()

emosweep_library(models PCH layers PUBLIC ${model_folders})
