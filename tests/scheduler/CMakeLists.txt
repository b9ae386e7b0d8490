emosweep_test(scheduler_tests api cli core report store)
