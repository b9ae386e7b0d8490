emosweep_test(common_tests cli protocol spec)
