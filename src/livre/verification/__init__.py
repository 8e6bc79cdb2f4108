"""Ce qui empêche la prose et le code de diverger."""
