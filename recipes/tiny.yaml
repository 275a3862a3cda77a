title: Both jobs on the synthetic sample catalogue
prepare:
  - {stage: sample, out: sample}
shared:
  subwords: {merges: 300}
  embeddings: {buckets: 5000}
notes:
  Listings: &synthetic Synthetic data, far easier than real data. It shows that the parts work, not how well.
  Slots: *synthetic
groups:
  - name: listings
    train: [sample/listings/en.train.jsonl, sample/listings/de.train.jsonl, sample/listings/fr.train.jsonl]
    dev: [sample/listings/en.dev.jsonl, sample/listings/de.dev.jsonl, sample/listings/fr.dev.jsonl]
    tests:
      Listings: [sample/listings/en.test.jsonl, sample/listings/de.test.jsonl, sample/listings/fr.test.jsonl]
    systems:
      most-frequent: {}
      consensus: {}
      gsd-att: {}
      fusion: {training: {epochs: 3, min_steps: 0}}
      nmt: &small
        max_listings: 2
        network: {embedding_size: 64, hidden_size: 96}
        training: {max_steps: 400, batch_size: 32, learning_rate: 0.01, evaluations: 2}
  - name: slots
    train: [sample/slots/en.train.jsonl, sample/slots/de.train.jsonl, sample/slots/fr.train.jsonl]
    dev: [sample/slots/en.dev.jsonl, sample/slots/de.dev.jsonl, sample/slots/fr.dev.jsonl]
    tests:
      Slots: [sample/slots/en.test.jsonl, sample/slots/de.test.jsonl, sample/slots/fr.test.jsonl]
    systems:
      rules: {}
      copy: {network: {members: 1}, rescore: true}
      nmt: *small
