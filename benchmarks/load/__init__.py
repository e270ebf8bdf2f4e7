"""The real site under load, beside two baselines: ``python -m benchmarks.load``."""
