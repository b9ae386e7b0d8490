emosweep_test(text_tests PCH model_tests corpus files text)
