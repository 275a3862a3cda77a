# Amazon, for books, music and films. Checked on 2027-01-04; docs/channels.md has the sources.
max_chars: 200
bans_promotion: true
