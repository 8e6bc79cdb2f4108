"""Les modules que les extensions offrent aux cellules cachées."""
