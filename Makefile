PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
SWIFT_CODE := Package.swift export kbpredict/starter benchmarks

.PHONY: install demo bench test test-swift lint lint-swift

install: $(VENV)/.installed

$(VENV)/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

demo: install
	$(BIN)/kbpredict build -o runs/demo --minutes 5

bench: install
	$(BIN)/python benchmarks/headline.py

# Two workers of one thread: the models are too small to gain from more, and spare threads spin.
test: install test-swift
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses 2 --dist loadfile

# Optimised, since a debug build takes minutes over the model.
test-swift:
ifeq ($(shell command -v swift),)
	@echo "Swift is not installed, so the Swift tests were not run."
else
	swift test -c release
endif

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

lint-swift:
	swift format lint --strict --recursive $(SWIFT_CODE)
	$(PYTHON) export/AppleStubs/check.py
