# shellcheck shell=bash
# What the adversarial fixtures and their selectors need beyond Go, Node, cargo, Python and Maven.
command -v cargo-nextest >/dev/null || conda_install cargo-nextest=0.9.132
command -v uv >/dev/null || conda_install uv=0.12.21
# pnpm 10 is the last that runs on Node 20.
command -v pnpm >/dev/null || npm install --global --prefix "$TOOLS" pnpm@10.34.11

# Only `grade --selector cargo-test-changed` needs this one, and it has to be compiled. Its speed does not
# matter, so it is built without optimisation.
if [ -n "${CARGO_SELECTOR:-}" ] && ! command -v cargo-test-changed >/dev/null; then
  CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=false \
    cargo install --debug --locked --root "$TOOLS" cargo-test-changed@0.1.1
fi
