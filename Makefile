# Needs only Python 3.11 or later. uv is installed into .tools, and the locked packages into .venv.
PYTHON ?= python3
UV = .tools/bin/uv
RUN = $(UV) run --quiet --locked --python $(PYTHON)

.PHONY: run test lint

run: $(UV)
	$(RUN) --no-dev plagcheck serve $(ARGS)

test: $(UV)
	$(RUN) pytest $(ARGS)

# Type checking loads the settings, which must not touch your own data folder.
lint: export PLAGCHECK_DATA_DIR = .tools/data
lint: $(UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports
	$(RUN) plagcheck makemigrations --check --dry-run

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv==0.14.0
