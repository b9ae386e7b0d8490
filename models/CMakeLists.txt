add_subdirectory(kernels)
add_subdirectory(layers)
add_subdirectory(emotionic)
add_subdirectory(text)

emosweep_library(models PCH layers PUBLIC emotionic text)
