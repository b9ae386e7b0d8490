emosweep_library(daemon PUBLIC base PRIVATE api report)
