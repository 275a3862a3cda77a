# eBay. Checked on 2027-01-04; docs/channels.md has the source.
max_chars: 80
