# A toolchain file: the checks' Clang with libFuzzer and sanitizers, on the C++ library and the
# packages of the CPU toolchain. Both are named by the environment, which try_compile passes on.

set(prefix $ENV{EMOSWEEP_TOOLCHAIN})
set(triple x86_64-conda-linux-gnu)
set(CMAKE_CXX_COMPILER $ENV{EMOSWEEP_CHECKS}/bin/clang-22 --driver-mode=g++)
set(CMAKE_CXX_FLAGS_INIT "--target=${triple} --gcc-toolchain=${prefix} \
--sysroot=${prefix}/${triple}/sysroot -isystem ${prefix}/include -w -g1 -D_GLIBCXX_ASSERTIONS \
-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-fuse-ld=mold -L${prefix}/lib -Wl,-rpath,${prefix}/lib")
set(CMAKE_PREFIX_PATH ${prefix})
set(EMOSWEEP_FUZZ ON CACHE BOOL "")
