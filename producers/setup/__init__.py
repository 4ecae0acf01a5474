"""The steps of `pm-cli setup`. Each shows what it would change, and changes nothing the second time."""
