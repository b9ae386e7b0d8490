emosweep_test(common_tests cli corpus protocol spec)
