"""The synthetic sample catalogue, for the quickstart and the tests."""
