SHELL := bash
export PATH := $(CURDIR)/.tools/bin:$(PATH)
# The tests find the binaries here.
export CARGO_TARGET_DIR := $(CURDIR)/target

ifeq ($(shell command -v cargo),)
$(error cargo is missing: install Rust 1.95 or later, for example with rustup)
endif

WASM := wasm32-unknown-unknown
WASM_CARGO := scripts/with-wasm-target cargo
WASM_FEATURES := --enable-bulk-memory --enable-sign-ext --enable-nontrapping-float-to-int --enable-multivalue
XTASK := cargo run --quiet --locked --package xtask --
SOURCES := Cargo.toml Cargo.lock $(shell find src -name '*.rs')

.DELETE_ON_ERROR:
.PHONY: demo binaries generate clean

demo: annotated-policy.wasm binaries
	@target/debug/testhost show --settings-path examples/settings.yaml --allow-context-aware \
		--cluster examples/cluster.yaml annotated-policy.wasm examples/requests/*.json

policy.wasm: $(SOURCES)
	$(WASM_CARGO) rustc --locked --lib --crate-type cdylib --profile module --target $(WASM)
	@if scripts/need wasm-opt; then \
		wasm-opt -O3 $(WASM_FEATURES) target/wasm/$(WASM)/module/replica_guard.wasm -o $@; \
	else \
		echo "Going on without wasm-opt: the module is the same policy, but larger."; \
		cp target/wasm/$(WASM)/module/replica_guard.wasm $@; \
	fi

annotated-policy.wasm: policy.wasm policy-metadata.yml README.md
	$(XTASK) annotate $< $@

# Always the whole workspace: a subset would pick other features, and so compile wasmtime a second time.
binaries:
	cargo build --locked --workspace

generate:
	$(XTASK) generate

clean:
	rm -rf target dist policy.wasm annotated-policy.wasm
