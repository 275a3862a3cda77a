# Google Merchant Center. The length is from its help answer 6324415, and may change.
# It refuses promotional text and publishes no list of it; these are common cases.
max_chars: 150
banned_words: [
  free shipping, free delivery, best price, on sale, buy now,
  kostenloser versand, gratis versand, versandkostenfrei, sonderangebot, bestpreis,
  livraison gratuite, livraison offerte, meilleur prix, en promo, soldes,
]
banned_characters: "★☆♥❤✓✔✅🔥"
