emosweep_library(job PUBLIC base)
