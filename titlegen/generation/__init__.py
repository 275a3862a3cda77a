"""The steps of a run. Each takes a stream of batches and passes it on, in order."""
