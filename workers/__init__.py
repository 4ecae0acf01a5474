"""The dramatiq actors, a module each, and the two ways to host them."""
