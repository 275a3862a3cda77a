# Google Merchant Center. Checked on 2027-01-04; docs/channels.md has the sources.
max_chars: 150
bans_promotion: true
bans_shouting: true
banned_characters: "★☆♥❤✓✔✅🔥"  # Google lists none; these are common ornaments
