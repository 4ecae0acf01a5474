"""Yahoo Finance, through yfinance. Only `session` and `client` are costly to import."""
