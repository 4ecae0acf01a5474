"""What the openclaw plugin hands over."""
