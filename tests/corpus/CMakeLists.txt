find_package(LibArchive REQUIRED)

emosweep_test(corpus_tests corpus LibArchive::LibArchive)
add_dependencies(corpus_tests emosweep-parquet)
