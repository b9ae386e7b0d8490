emosweep_library(topk PCH layers PUBLIC text)
