find_package(cpr REQUIRED)
find_package(OpenSSL REQUIRED)

emosweep_library(files PUBLIC job PRIVATE cpr::cpr OpenSSL::Crypto)
