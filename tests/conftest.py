import json
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("ardoise", derandomize=True, max_examples=40, deadline=None)
settings.load_profile("ardoise")


@pytest.fixture(scope="session")
def reference():
    """Valeurs calculées hors du projet, en float64, avec PyTorch (l'entraînement : avec NumPy)."""
    return json.loads((Path(__file__).parent / "reference.json").read_text())
