"""Everything that producers and workers have in common."""
