PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
PRET := .venv/pret
BANC := .venv-banc/pret

.PHONY: help html serve pdf test bench lint verrou clean

help: ## affiche cette aide
	@sed -n 's/^\([a-z]*\):.*## /make \1\t/p' Makefile

html: $(PRET) ## construit le livre dans docs/_build/html
	@$(BIN)/livre html

serve: $(PRET) ## sert le livre, et le reconstruit à chaque enregistrement
	@$(BIN)/livre serve --port "$(PORT)"

pdf: $(PRET) ## compose le polycopié et son corrigé dans docs/_build/pdf
	@$(BIN)/livre pdf

test: html ## lance les doctests et les tests
	$(BIN)/pytest

bench: $(BANC) ## mesure les temps ; SECTIONS="calcul processus" pour n'en refaire qu'une partie
	.venv-banc/bin/python tests/banc $(SECTIONS)
bench: $(if $(filter navigateur construction,$(or $(SECTIONS),navigateur)),html)

lint: $(PRET) ## lance ruff et mypy
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

verrou: $(PRET) ## fige dans requirements.txt les dépendances de pyproject.toml
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --extra livre --group cours --group tests --group qualite -o requirements.txt

clean: ## efface le site et le cache de construction
	rm -rf docs/_build

$(PRET): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
		|| { echo "Il faut Python 3.11 ou plus récent (make PYTHON=… pour le désigner)."; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null \
		|| { echo "Il faut le module venv de Python (paquet python3-venv sous Debian)."; exit 1; }
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements.txt -e .
	@# Fait ici, l'inventaire des polices n'avertira pas au milieu d'une page.
	@$(BIN)/python -c 'import matplotlib.font_manager'
	@touch $@

$(BANC): requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv-banc
	.venv-banc/bin/python -m pip install --quiet --disable-pip-version-check \
		-c requirements.txt -e '.[banc]'
	@touch $@
