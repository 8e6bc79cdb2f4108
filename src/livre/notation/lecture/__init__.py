"""Du LaTeX à l'arbre, sans aucune table : katex, jetons, expressions, puis enonces."""
