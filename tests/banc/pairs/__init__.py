"""Le même calcul en float64 avec d'autres bibliothèques, chacune sous plusieurs formes.

Chaque module offre ``couts``, ``gradients`` et ``epoques`` (ONNX Runtime : le premier seulement).
Ils reçoivent les images déjà converties en flottants, et rendent des fonctions de θ, par nom de
forme. Le banc garde la forme la plus rapide.
"""
