"""Use cases: each joins the pure core to the store and the services."""
