"""Tools for making claims with word vectors, and for checking them."""
