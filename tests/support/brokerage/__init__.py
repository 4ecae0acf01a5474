"""A make-believe brokerage: its books, the JSON it serves, and random histories with a known truth."""
