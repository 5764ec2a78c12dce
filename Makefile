# Each target first installs the system packages that it needs and that are missing.

CLT := $(or $(CARGO_TARGET_DIR),target)/release/clt
TOOLS := $(abspath $(or $(CARGO_TARGET_DIR),target))/tools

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

package: build
	@scripts/setup package
	scripts/package $(CLT) target/package

# Builds a release twice, which is too slow for `make test`.
test-install: package
	@scripts/setup run
	scripts/test-install packages target/package
	scripts/test-install cargo
