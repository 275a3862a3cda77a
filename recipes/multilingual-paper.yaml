# The same grid with the paper's network, subwords and schedule. It needs a GPU.
title: Slots to title in three languages, at the paper's size
shared:
  subwords: {merges: 30000}
defaults:
  nmt: {preset: paper, placeholders: [brand, gender, color, size, feature]}
include:
  - {recipe: multilingual, variants: {"": {}}}
