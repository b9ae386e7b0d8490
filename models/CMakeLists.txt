add_subdirectory(kernels)
add_subdirectory(layers)
add_subdirectory(emotionic)
add_subdirectory(text)
add_subdirectory(topk)

emosweep_library(models PCH layers PUBLIC emotionic text topk)
