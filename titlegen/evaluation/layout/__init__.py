"""A section's figures as the page's sentences, tables and plots."""
