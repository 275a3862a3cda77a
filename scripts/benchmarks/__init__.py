"""Speed and memory, measured beside the fastest peer."""
