"""Real servers and real sites on loopback, for the benchmarks and the tests."""
