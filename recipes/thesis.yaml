title: The thesis's experiments
shared_files:
  - listings/pricerunner.train.jsonl
  - listings/cameras-en.train.jsonl
  - listings/cameras-de.train.jsonl
study:
  function: titlegen.listings.thesis.study.chapter:write_chapter
  inputs:
    train: [listings/pricerunner.train.jsonl]
    dev: [listings/pricerunner.dev.jsonl]
    test: [listings/pricerunner.test.jsonl]
    other_train: [listings/cameras-de.train.jsonl]
    other_test: [listings/cameras-de.test.jsonl]
    control_train: [listings/cameras-en.train.jsonl]
  settings:
    title: The thesis’s experiments on PriceRunner
    note: >-
      PriceRunner: Akritidis 2020, Product Classification and Clustering, UCI, doi:10.24432/C5M91Z; CC BY 4.0.
      The German sets and their control are cameras from the Sortable coding challenge, 2011.
    neighbours_of: [64gb, 50mm, 2.4ghz, fridge, schwarz]
    system: {preset: paper}
    benchmarks:
      random: {}
      most-frequent: {}
      base: {}
      first-words: {}
      most-frequent-nmt: {training: {max_steps: 2000}}
      most-frequent-nmt on words: {system: most-frequent-nmt, normalization: none, training: {max_steps: 2000}}
