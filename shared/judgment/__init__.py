"""Facts, the bundle, the prompt and the guard. Pure."""
