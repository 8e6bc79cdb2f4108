"""Les seuls modules du livre qu'une cellule puisse importer."""
