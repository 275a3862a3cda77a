"""The default trained system for listings: a decoder that points at their words, and a re-scorer of its titles."""
