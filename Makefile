# make demo | test | build | install | package | lint | format | fuzz | sanitize.
# See docs/development.md.

# auto | on | off. `auto` builds for GPUs if an NVIDIA driver answers.
CUDA ?= auto
BUILD ?= build
PREFIX ?= $(HOME)/.local
TOOLCHAINS ?= .toolchain
FUZZ ?= $(basename $(notdir $(wildcard tests/fuzz/*.cpp)))
FUZZ_SECONDS ?= 600
# address,undefined | thread
SANITIZE ?= address,undefined
# The browser that the web app is tested in.
CHROMIUM ?= $(shell command -v chromium || command -v chromium-browser || command -v google-chrome)
# What `make programs` builds.
TARGET ?= emosweep emosweep-trainer
# A compiler takes up to 2 GB, so memory limits the jobs as well as cores.
JOBS ?= $(shell awk -v n=$$(nproc) \
  '/MemTotal/ {m = int($$2 / 2e6) + 1; print m < n ? m : n}' /proc/meminfo)

ifeq ($(filter $(CUDA),auto on off),)
  $(error CUDA is '$(CUDA)'; it must be auto, on or off)
endif
ifeq ($(CUDA),auto)
  override CUDA := $(shell nvidia-smi -L >/dev/null 2>&1 && echo on || echo off)
endif
flavour := $(if $(filter on,$(CUDA)),cuda,cpu)
prefix := $(abspath $(TOOLCHAINS))/$(flavour)
checks := $(abspath $(TOOLCHAINS))/checks
oracles := $(abspath $(TOOLCHAINS))/oracles
clients := $(abspath $(TOOLCHAINS))/clients
node := $(abspath $(TOOLCHAINS))/web
packers := $(abspath $(TOOLCHAINS))/package
deployers := $(abspath $(TOOLCHAINS))/deploy

export EMOSWEEP_CLIENTS := $(clients)
# A micromamba that had to be downloaded is in TOOLCHAINS.
export PATH := $(prefix)/bin:$(PATH):$(abspath $(TOOLCHAINS))
export CCACHE_DIR ?= $(abspath $(TOOLCHAINS))/ccache
export CCACHE_BASEDIR := $(CURDIR)
export CCACHE_SLOPPINESS := pch_defines,time_macros,include_file_mtime,include_file_ctime

# mold cannot read the script by which GCC 16 links libatomic, which nothing here needs.
link_flags := $(strip $(LDFLAGS) $(if $(filter cpu,$(flavour)),-fno-link-libatomic))
configure = cmake -S . -G Ninja --log-level=WARNING -DEMOSWEEP_CUDA=$(CUDA) \
  -DCMAKE_PREFIX_PATH='$(prefix)' -DCMAKE_CXX_COMPILER='$(prefix)/bin/g++' \
  -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DCMAKE_LINKER_TYPE=MOLD \
  -DCMAKE_EXE_LINKER_FLAGS='$(link_flags)'
where = @echo "The program is $(BUILD)/bin/emosweep"
cxx_files = git ls-files -z --cached --others --exclude-standard '*.cpp' '*.h' '*.cu'

npm = PATH='$(node)/bin':"$$PATH" npm --prefix web --loglevel error
app := $(BUILD)/share/emosweep/web
app_sources := $(shell find web/src web/public web/scripts ! -name schema.d.ts) web/index.html \
  web/vite.config.ts web/tsconfig.json $(wildcard scheduler/api/openapi/*.yaml)
libraries := web/node_modules/.package-lock.json

.PHONY: build demo package install test test-web test-deploy lint lint-web format fuzz sanitize \
  gpu-kit configure programs web toolchain checks oracles clients node packers deployers

build: programs web
	$(where)

demo: programs web
	@examples/demo.sh '$(BUILD)/bin/emosweep' '$(DATA)'
	$(where)

package: programs web packers
	@PATH='$(packers)/bin':"$$PATH" deploy/package.sh '$(BUILD)' '$(prefix)' $(flavour)

install: package
	@deploy/install.sh '$(BUILD)/channel' '$(PREFIX)'

test: configure clients web
	@cmake --build '$(BUILD)' -j $(JOBS)
	@ctest --test-dir '$(BUILD)' -j $(JOBS) --output-on-failure --output-junit tests.xml
	@$(MAKE) --no-print-directory test-web
	$(where)

test-web: programs web
	@$(npm) run --silent test:units
	@if [ -z '$(CHROMIUM)' ]; then \
	  echo "SKIPPED: the browser tests. Install Chromium, or give its path as CHROMIUM."; \
	else \
	  CHROMIUM='$(CHROMIUM)' EMOSWEEP='$(abspath $(BUILD))/bin/emosweep' \
	  $(npm) run --silent test:browser; \
	fi

# The tests run `make install` themselves.
test-deploy: programs web deployers
	@BUILD='$(BUILD)' CUDA=$(CUDA) TOOLCHAINS='$(TOOLCHAINS)' PATH='$(deployers)/bin':"$$PATH" \
	  python -B -m pytest tests/deploy --quiet --tb=short -p no:cacheprovider

lint: configure checks lint-web
	$(cxx_files) | xargs -0 '$(checks)/bin/clang-format' --dry-run --Werror
	'$(checks)/bin/shellcheck' .ci/run .ci/tidy deploy/*.sh deploy/completions/*.bash \
	  bench/*.sh examples/*.sh tests/*.sh tests/fuzz/*.sh
	'$(checks)/bin/ruff' check --no-cache tests
	'$(checks)/bin/ruff' format --no-cache --check tests
	git ls-files -z --cached --others --exclude-standard '*.cpp' ':!*/cuda.cpp' | xargs -0 \
	  .ci/tidy '$(prefix)' '$(checks)/bin/clang-tidy' '$(BUILD)' '$(TOOLCHAINS)/tidy' $(JOBS)

lint-web: $(libraries)
	$(npm) run lint

format: checks $(libraries)
	$(npm) run format
	$(cxx_files) | xargs -0 '$(checks)/bin/clang-format' -i
	'$(checks)/bin/ruff' format --no-cache tests

comma := ,
sanitized = $(abspath $(BUILD))-$(firstword $(subst $(comma), ,$(SANITIZE)))
# The trainer is the ordinary one. A report from any process fails the run, whatever its test says.
sanitize: programs
	$(configure) -B '$(sanitized)' -DEMOSWEEP_SANITIZE=$(SANITIZE)
	cmake --build '$(sanitized)' -j $(JOBS) --target scheduler_tests system_tests common_tests
	ln -sf '$(abspath $(BUILD))/bin/emosweep-trainer' '$(sanitized)/bin'
	tests/sanitize.sh '$(sanitized)' $(JOBS)

fuzz: toolchain checks
	EMOSWEEP_TOOLCHAIN='$(prefix)' EMOSWEEP_CHECKS='$(checks)' cmake -S . -B '$(BUILD)-fuzz' -G Ninja \
	  --log-level=WARNING --no-warn-unused-cli --toolchain cmake/fuzz.cmake
	cmake --build '$(BUILD)-fuzz' -j $(JOBS) --target $(addprefix fuzz-,$(FUZZ))
	printf '%s\n' $(FUZZ) | xargs -n 1 -P $(JOBS) tests/fuzz/run.sh '$(BUILD)-fuzz' $(FUZZ_SECONDS)

# What bench/gpu.sh needs beside PyTorch. These libraries want a recent libstdc++.
gpu-kit: toolchain
	rm -rf build-kit && mkdir build-kit
	cd '$(prefix)' && cp -a --parents include/fmt include/gmock include/gtest include/nlohmann \
	  include/pcre2.h lib/libfmt.so* lib/libgmock* lib/libgtest* lib/libpcre2-8.so* lib/libstdc++.so* \
	  lib/cmake/fmt lib/cmake/GTest share/cmake/nlohmann_json '$(CURDIR)/build-kit'

programs: configure
	@cmake --build '$(BUILD)' -j $(JOBS) --target $(TARGET)

web: $(app)/index.html

$(app)/index.html: $(libraries) $(app_sources)
	@$(npm) run --silent build -- --logLevel warn --outDir '$(abspath $(app))'

$(libraries): web/package-lock.json | node
	@$(npm) ci

# A build folder belongs to one toolchain, so it is configured afresh when that changes.
configure: toolchain
	@grep -qsF 'CMAKE_PREFIX_PATH:UNINITIALIZED=$(prefix)' '$(BUILD)/CMakeCache.txt' \
	  && test '$(BUILD)/build.ninja' -nt '$(prefix)/.packages' || $(configure) -B '$(BUILD)' --fresh

toolchain:
	@deploy/toolchain.sh '$(prefix)' deploy/environment.yml deploy/environment-$(flavour).yml

checks:
	@deploy/toolchain.sh '$(checks)' deploy/environment-checks.yml

oracles:
	@deploy/toolchain.sh '$(oracles)' deploy/environment-oracles.yml

clients:
	@deploy/toolchain.sh '$(clients)' deploy/environment-clients.yml

node:
	@deploy/toolchain.sh '$(node)' deploy/environment-web.yml

packers:
	@deploy/toolchain.sh '$(packers)' deploy/environment-package.yml

deployers:
	@deploy/toolchain.sh '$(deployers)' deploy/environment-deploy.yml
