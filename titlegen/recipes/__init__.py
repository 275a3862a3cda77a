"""Run an experiment that a YAML file describes: prepare, train, generate, report."""
