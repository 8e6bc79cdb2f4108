"""Ce qui empêche la prose et le code de diverger."""

import os

STRICT = "LIVRE_STRICT" in os.environ
