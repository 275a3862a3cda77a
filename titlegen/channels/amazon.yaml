# Amazon. The length is from third-party guides, some of which report a lower one, and may change.
# The characters are those that Seller Central's title requirements list; the words are common promotional phrases.
max_chars: 200
banned_words: [
  free shipping, 100% quality guaranteed, best seller, hot item,
  kostenloser versand, gratis versand, versandkostenfrei,
  livraison gratuite, livraison offerte, meilleure vente,
]
banned_characters: "!$?_{}^¬¦"
