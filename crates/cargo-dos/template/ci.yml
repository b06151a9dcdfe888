name: CI

on: [push, pull_request]

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install
      - run: sudo apt-get update && sudo apt-get install --yes --no-install-recommends dosbox-x
      - run: {{install}}
      - run: cargo dos setup
      - run: cargo fmt --check
      - run: cargo clippy --all-targets -- -D warnings
      - run: cargo test
      - run: cargo dos package
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist
