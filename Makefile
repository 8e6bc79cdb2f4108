PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
PRET := .venv/pret
BANC := .venv-banc/pret
RESSOURCES := node_modules/.pret
ROUES := node_modules/.roues/.pret

.PHONY: help html serve pdf test bench lint verrou clean

help: ## affiche cette aide
	@sed -n 's/^\([a-z]*\):.*## /make \1\t/p' Makefile

html: $(RESSOURCES) $(PRET) $(ROUES) ## construit le livre dans docs/_build/html
	@$(BIN)/python docs/_ext/construction.py

serve: $(RESSOURCES) $(PRET) $(ROUES) ## sert le livre, et le reconstruit à chaque enregistrement
	@$(BIN)/python docs/_ext/service.py docs "$(PORT)"

pdf: $(RESSOURCES) $(PRET) $(ROUES) ## compose le polycopié et son corrigé dans docs/_build/pdf
	@$(BIN)/python docs/_ext/impression.py
	@$(BIN)/python docs/_ext/construction.py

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
		pyproject.toml --group livre --group tests --group qualite -o requirements.txt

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

$(RESSOURCES): package-lock.json
	@command -v npm >/dev/null || { echo "Il faut npm, livré avec Node.js."; exit 1; }
	npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@

$(ROUES): docs/_roues.txt $(RESSOURCES) | $(PRET)
	@rm -rf $(@D)
	$(BIN)/python -m pip download --quiet --disable-pip-version-check --no-deps -r $< -d $(@D) \
		--python-version 3.14 --platform pyemscripten_2026_0_wasm32
	@touch $@
