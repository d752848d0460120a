PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

QUICK := tests/board tests/sensing tests/games/*/test_rules.py \
	tests/referee/test_clumsy_hands.py tests/referee/test_events.py tests/web/test_playing.py

.PHONY: run test test-long quick power-cuts frame-times lint clean hardware hardware-check

run: $(VENV)/.run
	$(BIN)/treasureboard serve --sim $(ARGS)

# Many tests start the service afresh, which is slow where Python may not cache its bytecode.
test: $(VENV)/.dev
	@$(BIN)/python -m compileall -q controller web firmware
	$(BIN)/pytest --numprocesses auto --dist worksteal -m "not long" $(ARGS)

test-long: $(VENV)/.dev
	$(BIN)/pytest --numprocesses auto --dist worksteal -m long $(ARGS)

# The rules, the filters, the referee and the API, for the time between two edits.
quick: $(VENV)/.dev
	$(BIN)/pytest --numprocesses auto --dist worksteal -m "not pins" $(QUICK) $(ARGS)

power-cuts: $(VENV)/.run
	$(BIN)/python -m tools.power_cuts $(ARGS)
	$(BIN)/python -m tools.power_cuts --cut $(ARGS)

frame-times: $(VENV)/.emulator node_modules/.installed
	$(BIN)/python -m tools.frame_times $(ARGS)

hardware: $(VENV)/.hardware
	$(BIN)/python -m hardware $(ARGS)

# tests.conftest brings --fail-on-skip.
hardware-check: $(VENV)/.hardware
	$(BIN)/python -m pytest -p tests.conftest hardware/tests $(ARGS)

lint: $(VENV)/.dev node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx eslint
	npx stylelint "{web,controller,examples}/**/*.css"
	shellcheck --external-sources .ci/* systemd/install tools/arm64-python tools/trials/guest/init \
		$$(find tools/trials -maxdepth 1 -type f ! -name "*.py")

clean:
	rm -rf $(VENV) .tools node_modules dist build

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Treasureboard needs Python 3.11 or later. Name one: make PYTHON=python3.11"; exit 1; }
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ $(VENV)/.run

$(VENV)/.hardware: $(VENV)/.dev
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[hardware]'
	@touch $@

$(VENV)/.emulator: $(VENV)/.run
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[emulator]'
	@touch $@

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	@touch $@
