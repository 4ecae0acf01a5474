"""The measurements. Each yields its figures, and fails if a timed run did not do its job."""
