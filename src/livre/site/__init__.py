"""La mise en page du site, avec ses styles, ses scripts et ses gabarits."""
