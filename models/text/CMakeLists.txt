find_path(PCRE2_INCLUDE_DIR pcre2.h REQUIRED)
find_library(PCRE2_LIBRARY pcre2-8 REQUIRED)

emosweep_library(text PCH layers PUBLIC layers PRIVATE ${PCRE2_LIBRARY})
target_include_directories(text SYSTEM PRIVATE ${PCRE2_INCLUDE_DIR})
