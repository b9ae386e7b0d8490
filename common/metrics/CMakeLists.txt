emosweep_library(metrics PUBLIC job)
