"""Real workers under faults, held to the promises in docs/guarantees.md. Run it with `make chaos`."""
