SHELL := bash
export PATH := $(CURDIR)/.tools/bin:$(PATH)
# The tests look for the binaries here.
export CARGO_TARGET_DIR := $(CURDIR)/target

ifeq ($(shell PATH="$(PATH)" command -v cargo),)
$(error cargo is missing: install Rust 1.95 or later, for example with rustup)
endif

VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
# Where `make push` publishes, such as ghcr.io/OWNER/replica-guard.
REPOSITORY ?=
CHART_REPOSITORY ?= $(REPOSITORY)/charts/replica-guard
TAG ?= v$(VERSION)

WASM := wasm32-unknown-unknown
WASM_FEATURES := --enable-bulk-memory --enable-sign-ext --enable-nontrapping-float-to-int --enable-multivalue --enable-simd
XTASK := cargo run --quiet --locked --package xtask --
SOURCES := Makefile Cargo.toml Cargo.lock build.rs $(shell find src catalog crates/json -type f ! -name '*.py')
SHELL_FILES := .ci/run $(wildcard scripts/* *.bats tests/*.bats tests/*.bash tests/*/*.bats tests/*/*.bash)
CONTROL_PLANE := bats jq curl openssl etcd kubectl kube-apiserver kube-controller-manager kube-scheduler
LAB := PYTHONDONTWRITEBYTECODE=1 .tools/lab/bin/python -m
NPM := npm --prefix crates/web --silent

# $(call module,CARGO-ARGUMENTS,LIBRARY). The baselines are built exactly as the policy is. SIMD checks the UTF-8.
# The module's lowest addresses are the far end of the stack, so they are unused.
define module
	RUSTFLAGS="-Ctarget-feature=+simd128" \
		scripts/with-wasm-target cargo rustc --locked --lib --crate-type cdylib --profile module --target $(WASM) $(1)
	@if scripts/need wasm-opt; then \
		wasm-opt -Os --converge --low-memory-unused $(WASM_FEATURES) target/wasm/$(WASM)/module/$(2).wasm -o $@; \
	else \
		echo "Going on without wasm-opt: the module does the same, but is larger."; \
		cp target/wasm/$(WASM)/module/$(2).wasm $@; \
	fi
endef

.DELETE_ON_ERROR:
.NOTPARALLEL:
.PHONY: demo test unit-tests e2e-tests command-tests control-plane-tests drain-agreement lab lab-tests web-tests lint quick-lint advisories clippy bench bench-namespaces web push binaries generate clean

# --workspace picks the features that `binaries` does, so that nothing is compiled twice. --bin builds only the host.
demo: annotated-policy.wasm
	cargo build --locked --workspace --bin testhost
	@target/debug/testhost show --settings-path examples/settings.yaml --allow-context-aware \
		--cluster examples/cluster.yaml annotated-policy.wasm examples/requests/*.json

policy.wasm: $(SOURCES)
	$(call module,,replica_guard)

annotated-policy.wasm: policy.wasm policy-metadata.yml README.md
	$(XTASK) annotate $< $@

# Always the whole workspace: a part of it would pick other features, and so compile wasmtime a second time.
binaries:
	cargo build --locked --workspace

generate: binaries
	target/debug/replica-guard manifest --module registry://$(or $(REPOSITORY),registry.example/replica-guard):$(TAG) \
		>deploy/replica-guard.yaml
	$(XTASK) generate $(if $(REPOSITORY),--repository $(REPOSITORY))

test: unit-tests e2e-tests command-tests lab-tests web-tests
ifeq ($(shell uname),Linux)
test: control-plane-tests
else
test:
	@echo "The control-plane tests did not run: they need Linux."
endif

unit-tests: annotated-policy.wasm
	@scripts/need git helm kustomize kubectl
	cargo test --locked --workspace

e2e-tests: annotated-policy.wasm binaries
	@scripts/need bats jq
	bats e2e.bats

command-tests: annotated-policy.wasm binaries
	@scripts/need bats jq curl check-jsonschema xmllint oras docker-registry pre-commit kubectl kustomize helm git cmark-gfm python3 ps
	bats tests/*.bats

control-plane-tests: annotated-policy.wasm binaries
	@scripts/need $(CONTROL_PLANE) helm git oras docker-registry
	$(if $(KUBEWARDEN_CRD),,@echo "deploy/ is not checked against Kubewarden's own CRD: set KUBEWARDEN_CRD to that file.")
	bats $(if $(KUBEWARDEN_CRD),,--filter-tags '!kubewarden-crd') tests/control-plane

# 240 random clusters, in batches that the control plane settles quickly.
drain-agreement: annotated-policy.wasm binaries
	@scripts/need $(CONTROL_PLANE)
	for seed in 11 12 13 14; do DRAIN_SEED=$$seed DRAIN_COUNT=60 bats --filter 'real drains' tests/control-plane/14-drains.bats || exit; done

.tools/lab: lab/requirements.txt
	@scripts/need python3
	python3 -m venv --clear $@
	$@/bin/pip install --quiet --requirement $<
	touch $@

# PROGRAM names the programs to run, and LAB_FLAGS=--help lists the rest.
lab: .tools/lab
	$(if $(filter Linux,$(shell uname)),,$(error the lab needs Linux))
	cargo build --locked --workspace --bin replica-guard
	$(if $(PROGRAM)$(LAB_FLAGS),,$(LAB) pytest --quiet lab/tests/running)
	$(LAB) lab $(PROGRAM) $(LAB_FLAGS)

# These start no program: they compare today's verdicts with what the programs did.
lab-tests: .tools/lab binaries
	$(LAB) pytest --quiet --ignore lab/tests/running

web-tests: web
	@scripts/need chromium firefox
	$(NPM) test

crates/web/node_modules: crates/web/package-lock.json
	@scripts/need node npm
	$(NPM) ci
	touch $@

web: crates/web/node_modules
	@scripts/need wasm-pack wasm-bindgen wasm-opt
	scripts/with-wasm-target wasm-pack --quiet build crates/web --mode no-install --target web --out-dir ../../dist/npm -- --locked
	cp LICENSE dist/npm/
	$(NPM) run build

# These compile nothing, and so go first.
quick-lint: .tools/lab
	@scripts/need shellcheck actionlint cargo-deny
	cargo fmt --all --check
	cargo fmt --manifest-path fuzz/Cargo.toml --check
	shellcheck --external-sources $(SHELL_FILES)
	actionlint
	$(LAB) ruff format --check
	$(LAB) ruff check
	$(LAB) mypy
	cargo deny --locked --workspace check licenses bans sources

# Not a part of lint, because it fetches the RustSec database.
advisories:
	@scripts/need cargo-deny
	cargo deny --locked --workspace check advisories

clippy:
	cargo clippy --locked --workspace --all-targets -- -D warnings
	cargo clippy --locked --manifest-path fuzz/Cargo.toml --all-targets -- -D warnings

lint: quick-lint clippy web
	$(NPM) run lint

target/empty.wasm: crates/baselines/src/lib.rs $(SOURCES)
	$(call module,--package baselines,baselines)

# policy-server refuses a module without metadata.
target/annotated-empty.wasm: target/empty.wasm
	$(XTASK) annotate $< $@

target/typed.wasm: crates/baselines/src/lib.rs $(SOURCES)
	$(call module,--package baselines --features typed,baselines)

target/tenfold.wasm: export REPLICA_GUARD_CATALOG := $(CURDIR)/target/tenfold
target/tenfold.wasm: $(SOURCES)
	rm -rf $(REPLICA_GUARD_CATALOG)
	env -u REPLICA_GUARD_CATALOG cargo build --locked --release --package bench --package testhost
	target/release/bench tenfold $(REPLICA_GUARD_CATALOG)
	$(call module,,replica_guard)

# BESIDE names more builds to compare with, such as an earlier release's.
bench: target/empty.wasm target/typed.wasm annotated-policy.wasm target/tenfold.wasm | target/annotated-empty.wasm
	cargo build --locked --release --package bench --package testhost
	cargo build --locked --release --package replica-guard-cli
	target/release/bench module $^ $(BESIDE) $(if $(REQUEST),--request $(REQUEST))
	target/release/bench check
	target/release/bench simulate
	target/release/bench growth
	@scripts/need $(CONTROL_PLANE)
	BINARIES=$(CURDIR)/target/release scripts/bench-api-server

bench-namespaces: annotated-policy.wasm binaries
	$(if $(POLICY_SERVER),,$(error the test host keeps no watches: make bench-namespaces POLICY_SERVER=PATH))
	@scripts/need $(CONTROL_PLANE)
	scripts/bench-namespaces

push: annotated-policy.wasm
	$(if $(REPOSITORY),,$(error say where to publish: make push REPOSITORY=HOST/PATH))
	@scripts/need oras helm
	@scripts/push . $(REPOSITORY):$(TAG) $(ORAS_FLAGS)
	@scripts/push-chart $(CHART_REPOSITORY) $(REPOSITORY):$(TAG) $(ORAS_FLAGS) >&2

clean:
	rm -rf target dist policy.wasm annotated-policy.wasm
