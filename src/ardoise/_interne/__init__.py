"""Ce que la leçon ne montre pas : les contrôles, la garde d'une descente et le produit rapide."""
