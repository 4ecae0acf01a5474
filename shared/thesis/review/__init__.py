"""Looking back at episodes: trades, returns beside the benchmark, charts and the yearly report."""
