"""The public sets on which the published figures are measured: where their files are, and how each is derived."""
