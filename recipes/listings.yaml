title: Listings to title on PriceRunner
notes:
  PriceRunner: "Akritidis 2020, Product Classification and Clustering, UCI, doi:10.24432/C5M91Z; CC BY 4.0."
groups:
  - name: pricerunner
    train: [listings/pricerunner.train.jsonl]
    dev: [listings/pricerunner.dev.jsonl]
    tests:
      PriceRunner: [listings/pricerunner.test.jsonl]
    systems:
      random: {}
      most-frequent: {}
      base: {}
      first-words: {}
      gsd: {}
      gsd-att: {}
      sd-att: {}
      nmt: {training: {max_steps: 2000}}
      most-frequent-nmt: {training: {max_steps: 2000}}
      consensus: {}
      fusion: {}
