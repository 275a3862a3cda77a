# Amazon, for all but media. Checked on 2027-01-04; docs/channels.md has the sources.
max_chars: 75
bans_promotion: true
bans_shouting: true
most_repeats: 2
banned_words: [100% quality guaranteed, hot item, fsa/hsa eligible]
banned_characters: "!$?_{}^¬¦"
