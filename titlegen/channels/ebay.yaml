# eBay. The length is from third-party guides, and may change.
max_chars: 80
banned_words: []
banned_characters: ""
