emosweep_library(core PUBLIC job)
