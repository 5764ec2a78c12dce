# Each target first installs the system packages that it needs and that are missing.

CLT := $(or $(CARGO_TARGET_DIR),target)/release/clt
TOOLS := $(abspath $(or $(CARGO_TARGET_DIR),target))/tools

# ARCH counts only on the command line, since kernel builders have it in their environment.
ifneq ($(origin ARCH),command line)
ARCH := $(shell uname -m)
endif
AARCH64 := aarch64-unknown-linux-gnu
AARCH64_OUT := $(or $(CARGO_TARGET_DIR),target)/$(AARCH64)
AARCH64_ROOT := $(abspath $(AARCH64_OUT))/root
AARCH64_LOADER := $(AARCH64_ROOT)/usr/lib/aarch64-linux-gnu/libOpenCL.so

.PHONY: build run lint test package test-install

build:
	@scripts/setup build
	cargo build --release --locked -p clt-cli

run:
	@scripts/setup run
	@$(MAKE) --no-print-directory build
	$(CLT) run specs/

lint:
	@scripts/setup lint
	scripts/lint

test:
	@scripts/setup test
	scripts/lint
	cargo test --locked
	test -x $(TOOLS)/bin/deqp-runner || cargo install deqp-runner@0.24.0 --locked --debug --bin deqp-runner --root $(TOOLS)
	PATH="$(TOOLS)/bin:$$PATH" cargo test --locked -- --ignored in_a_browser deqp_runner

ifeq ($(ARCH),$(shell uname -m))
package: build
	@scripts/setup package
	scripts/package $(CLT) target/package
else ifeq ($(ARCH),aarch64)
# The arm64 loader is unpacked, not installed: apt could make room for it by replacing this machine's own.
package:
	@scripts/setup aarch64
	@test -e $(AARCH64_LOADER) || scripts/unpack-arm64 $(AARCH64_ROOT) ocl-icd-opencl-dev
	CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
		cargo rustc --release --locked -p clt-cli --bin clt --target $(AARCH64) -- -L $(dir $(AARCH64_LOADER))
	scripts/package $(AARCH64_OUT)/release/clt target/package/aarch64 $(AARCH64_ROOT)
else
package:
	$(error ARCH is aarch64 or this machine's own, not "$(ARCH)")
endif

# Builds a release twice, which is too slow for `make test`.
test-install: package
	@scripts/setup run
	scripts/test-install packages target/package
	scripts/test-install cargo
