# Each of these first sets up whatever it lacks.
#
#   make run     start the viewer; ARGS='path\RES.XML' gives it a manifest
#   make test    check format and lints, scan the DOS programs, run every test
#   make bench   run the benchmarks in the emulators
#   make dist    put the DOS programs in dist/ and build target/release/cargo-dos
#   make setup   install an emulator, cargo-dos and the DOS targets, and stop there

export PATH := $(or $(CARGO_HOME),$(HOME)/.cargo)/bin:$(PATH)
export CARGO_TARGET_DIR := $(abspath $(or $(CARGO_TARGET_DIR),target))

# Every binary outside crates/ is a DOS program, and all but the tests' are shipped.
programs_in = $(sort $(patsubst %/src/,%,$(dir $(wildcard $(1:=/src/main.rs) $(1:=/src/bin)))))
SHIPPED := $(call programs_in,examples/* games/* bench)
PROGRAMS := $(SHIPPED) $(call programs_in,tests/*)
target_of = $(if $(shell grep -s i386-dos16 $1/.cargo/config.toml),i386-dos16,i386-dos)
select = --locked --manifest-path $1/Cargo.toml --target $(call target_of,$1)

# Ends a command inside $(foreach), so that make runs and checks each by itself.
define next


endef

.PHONY: run test bench dist setup toolchain test-tools lint
.NOTPARALLEL:

HAS_DISPLAY := $(DISPLAY)$(WAYLAND_DISPLAY)$(filter Darwin,$(shell uname))
HEADLESS := --headless --screenshot "$$CARGO_TARGET_DIR/view.png"
export ARGS

run: setup
	viewer=$$(cargo dos build --release $(call select,examples/view)) && \
	cargo dos run $(if $(HAS_DISPLAY),"$$viewer",$(HEADLESS) "$$viewer" /FRAMES=70) $$ARGS

test: test-tools lint
	$(foreach program,$(PROGRAMS),cargo dos build --release $(call select,$(program))$(next))
	cargo test --locked --workspace --no-fail-fast

bench: test-tools toolchain
	cargo run --locked --quiet --package mode13-emulator-tests --example bench
	cargo run --locked --quiet --package mode13-emulator-tests --example loading

lint: toolchain
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	$(foreach program,$(PROGRAMS),cargo clippy $(call select,$(program)) -- -D warnings$(next))

dist: toolchain
	cargo build --locked --release --package cargo-dos
	rm -rf dist && mkdir dist
	$(foreach program,$(SHIPPED),scripts/ship dist $(call select,$(program))$(next))

setup: toolchain
	@scripts/install-tools emulator

test-tools:
	@scripts/install-tools tests

toolchain:
	@scripts/install-tools rust
	cargo build --locked --package cargo-dos
	cargo install --quiet --frozen --debug --force --path crates/cargo-dos
	cargo dos setup
