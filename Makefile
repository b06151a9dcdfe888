# Each of these first sets up whatever it lacks.
#
#   make run       start GEMS, with any ARGS
#   make test      check format and lints, scan the DOS programs, run every test
#   make soak      play each game with random input for 30 emulated minutes
#   make suites    run other people's tests on DOS: Rust's own for std, and five crates'
#   make bench     run the benchmarks in the emulators, and hold them to bench/ceilings.tsv
#   make ceilings  run them, and write that table anew
#   make dist      put the DOS programs in dist/ and build target/release/cargo-dos
#   make setup     install an emulator, cargo-dos and the DOS targets, and stop there

export PATH := $(or $(CARGO_HOME),$(HOME)/.cargo)/bin:$(PATH)
export CARGO_TARGET_DIR := $(abspath $(or $(CARGO_TARGET_DIR),target))

# Every binary outside crates/ is a DOS program, and all but the tests' are shipped.
programs_in = $(sort $(patsubst %/src/,%,$(dir $(wildcard $(1:=/src/main.rs) $(1:=/src/bin)))))
SHIPPED := $(call programs_in,examples/* games/* bench)
PROGRAMS := $(SHIPPED) $(call programs_in,tests/*)
LIBRARIES := $(shell awk -F'"' 'FNR == 1 { named = 0 } /^name = / && !named++ { print $$2 }' Cargo.toml crates/*/Cargo.toml)
target_of = $(if $(shell grep -s i386-dos16 $1/.cargo/config.toml),i386-dos16,i386-dos)
select = --locked --manifest-path $1/Cargo.toml --target $(call target_of,$1)

# Ends a command inside $(foreach), so that make runs and checks each by itself.
define next


endef

.PHONY: run test soak suites bench ceilings dist setup toolchain test-tools lint programs
.NOTPARALLEL:

HAS_DISPLAY := $(DISPLAY)$(WAYLAND_DISPLAY)$(filter Darwin,$(shell uname))
HEADLESS := --headless --screenshot "$$CARGO_TARGET_DIR/gems.png"
export ARGS

run: setup
	gems=$$(cargo dos build --release $(call select,games/gems)) && \
	cargo dos run $(if $(HAS_DISPLAY),"$$gems",$(HEADLESS) "$$gems" /FRAMES=140) $$ARGS

# A link keeps only one core busy, so the installs run beside the programs' builds.
test: test-tools lint
	scripts/check-install & $(MAKE) programs; built=$$?; wait $$! && exit $$built
	cargo test --locked --workspace --no-fail-fast

programs:
	$(foreach program,$(PROGRAMS),cargo dos build --release $(call select,$(program))$(next))

soak: test-tools toolchain
	cargo test --locked --package mode13-emulator-tests --test games -- --ignored --nocapture

suites: setup
	suites/run

MEASURE := cargo test --locked --quiet --package mode13-emulator-tests --test ceilings -- --nocapture

bench: test-tools toolchain
	$(MEASURE)
	cargo run --locked --quiet --package mode13-emulator-tests --example large_project

ceilings: test-tools toolchain
	MODE13_BLESS=1 $(MEASURE)

# The wrapper keeps the flags that DOS needs when RUSTFLAGS is set.
DOS_CLIPPY := RUSTC_WRAPPER=cargo-dos cargo clippy

lint: toolchain
	cargo fmt --all --check
	rustfmt --check --edition 2024 $(addprefix crates/cargo-dos/,std/atomic.rs std/dos/mod.rs harness/lib.rs harness/libtest.rs)
	rustfmt --check --edition 2024 <suites/std.rs
	cargo clippy --locked --workspace --all-targets -- -D warnings
	$(foreach program,$(PROGRAMS),$(DOS_CLIPPY) $(call select,$(program)) -- -D warnings$(next))
	$(DOS_CLIPPY) $(call select,tests/gfx) --lib --profile test -- -D warnings
	$(DOS_CLIPPY) $(call select,tests/harnessed) --all-targets -- -D warnings
	RUSTDOCFLAGS='-D warnings' cargo doc --locked --no-deps --lib $(LIBRARIES:%=--package=%)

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
