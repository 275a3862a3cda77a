"""A shop's product: its name, cleaned, with what it lacks."""
