title: The E2E challenge
lowercase: true
notes:
  E2E: "Novikova, Dušek and Rieser 2017; CC BY-SA 4.0. Scored lower-cased, against all of a record's references."
prepare:
  - {stage: convert, files: &zip [e2e/e2e-dataset.zip], options: {part: trainset}, out: e2e.train.jsonl}
  - {stage: convert, files: *zip, options: {part: devset}, out: e2e.dev.jsonl}
  - {stage: convert, files: *zip, options: {part: testset_w_refs}, out: e2e.test.jsonl}
groups:
  - name: e2e
    train: [e2e.train.jsonl]
    dev: [e2e.dev.jsonl]
    tests:
      E2E: [e2e.test.jsonl]
    systems:
      nmt:
        normalization: tags
        placeholders: [name, near]
        network: {embedding_size: 96, hidden_size: 192, label_smoothing: 0}
        search: {beam_size: 10}
        # Dev BLEU swings by several points until the learning rate has fallen, so only the end is evaluated.
        training: {max_steps: 1500, learning_rate: 0.004, evaluations: 1}
