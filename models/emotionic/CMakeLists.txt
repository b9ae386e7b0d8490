emosweep_library(emotionic PCH layers PUBLIC layers)
