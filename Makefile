# Each of these first sets up whatever it lacks.
#
#   make run       start GEMS, with any ARGS
#   make test      check format and lints, scan the DOS programs, run every test
#   make soak      play each game with random input for 30 emulated minutes
#   make browsers  play the web page in Firefox, and the three games on an emulated phone
#   make suites    run other people's tests on DOS: Rust's own for std, and five crates'
#   make bench     run the benchmarks in the emulators, and hold them to bench/ceilings.tsv
#   make ceilings  run them, and write that table anew
#   make dist      put the DOS programs in dist/ and build target/release/cargo-dos
#   make setup     install an emulator, cargo-dos and the DOS targets, and stop there

export PATH := $(if $(TOOL_FOLDER),$(TOOL_FOLDER):)$(or $(CARGO_HOME),$(HOME)/.cargo)/bin:$(PATH)
export CARGO_TARGET_DIR := $(abspath $(or $(CARGO_TARGET_DIR),target))

# Every binary outside crates/ is a DOS program, and all but the tests' are shipped.
programs_in = $(sort $(patsubst %/src/,%,$(dir $(wildcard $(1:=/src/main.rs) $(1:=/src/bin)))))
SHIPPED := $(call programs_in,examples/* games/* bench)
PROGRAMS := $(SHIPPED) $(call programs_in,tests/*)
packages_in = $(shell awk -F'"' 'FNR == 1 { named = 0 } /^name = / && !named++ { print "--package=" $$2 }' $(1:=/Cargo.toml))
target_of = $(if $(shell grep -s i386-dos16 $1/.cargo/config.toml),i386-dos16,i386-dos)
select = --locked --manifest-path $1/Cargo.toml --target $(call target_of,$1)

# Ends a command inside $(foreach), so that make runs and checks each by itself.
define next


endef

.PHONY: run test soak browsers suites bench ceilings dist setup toolchain test-tools lint lint-page checks programs installs
.NOTPARALLEL:

HAS_DISPLAY := $(DISPLAY)$(WAYLAND_DISPLAY)$(filter Darwin,$(shell uname))
HEADLESS := --headless --screenshot "$$CARGO_TARGET_DIR/gems.png"
export ARGS

run: setup
	gems=$$(cargo dos build --release $(call select,games/gems)) && \
	cargo dos run $(if $(HAS_DISPLAY),"$$gems",$(HEADLESS) "$$gems" /FRAMES=140) $$ARGS

# Runs two commands at once, and fails if either does. The first one's output comes last.
beside = log=$$(mktemp); ($1) >"$$log" 2>&1 & ($2); second=$$?; wait $$!; first=$$?; \
	cat "$$log"; rm "$$log"; [ $$first = 0 ] && [ $$second = 0 ]

TESTS := cargo test --locked --workspace --no-fail-fast

# The tests' own build of cargo-dos does all the work, so none is installed. It is built first,
# by way of one of its tests, as the games' build scripts run it.
test:
	@scripts/install-tools rust
	$(call beside,$(TESTS) --no-run --test inspect,scripts/install-tools tests)
	$(MAKE) checks TOOL_FOLDER="$$CARGO_TARGET_DIR/debug"

# A link or an emulator keeps only one core busy, and the lints and installs take what is left.
checks:
	$(call beside,$(TESTS) --no-run,cargo dos setup)
	$(call beside,nice $(MAKE) --keep-going lint installs,$(MAKE) programs && $(TESTS))

programs:
	$(foreach program,$(PROGRAMS),cargo dos build --release $(call select,$(program))$(next))

installs:
	scripts/check-install

soak: test-tools toolchain
	cargo test --locked --package mode13-emulator-tests --test emulator games:: -- --ignored --nocapture

browsers: $(if $(TOOL_FOLDER),,toolchain)
	@scripts/install-tools browsers
	cargo test --locked --workspace --test emulator package::page:: -- --ignored --nocapture --test-threads=1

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
# These cannot share a run with the rest: they are for real mode, or would turn `std` on for all.
APART := $(foreach program,$(PROGRAMS),$(if $(shell grep -ls -e i386-dos16 -e 'features.*"std"' $(program)/.cargo/config.toml $(program)/Cargo.toml),$(program)))

WEB := tests/emulator/web

lint-page:
	@scripts/install-tools page
	$(WEB)/node_modules/.bin/eslint --config $(WEB)/eslint.config.js crates/cargo-dos/src/package/page $(WEB)
	$(WEB)/node_modules/.bin/tsc --project $(WEB)

lint: lint-page $(if $(TOOL_FOLDER),,toolchain)
	cargo fmt --all --check
	rustfmt --check --edition 2024 $(addprefix crates/cargo-dos/,std/atomic.rs std/dos/mod.rs harness/lib.rs harness/libtest.rs)
	rustfmt --check --edition 2024 <suites/std.rs
	cargo clippy --locked --workspace --all-targets -- -D warnings
	$(DOS_CLIPPY) --locked --target i386-dos $(call packages_in,$(filter-out $(APART),$(PROGRAMS))) -- -D warnings
	$(foreach program,$(APART),$(DOS_CLIPPY) $(call select,$(program)) -- -D warnings$(next))
	$(DOS_CLIPPY) $(call select,tests/gfx) --lib --profile test -- -D warnings
	$(DOS_CLIPPY) $(call select,tests/harnessed) --all-targets -- -D warnings
	$(DOS_CLIPPY) --locked --target i386-dos --package mode13 --features watch -- -D warnings
	RUSTDOCFLAGS='-D warnings' cargo doc --locked --no-deps --lib $(call packages_in,. crates/*)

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
