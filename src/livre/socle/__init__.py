"""Ce que tout le reste partage : les fautes, les pages, les empreintes et l'ordre des étapes."""
