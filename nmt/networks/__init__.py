"""The networks that translate. Each stands behind `network.Network`, and nothing else knows how one works."""
