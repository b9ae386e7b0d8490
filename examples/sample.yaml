# The demo's ablation: a small EmotionIC on hashed n-grams, for examples/sample.csv.
name: sample-ablation
dataset: sample
model: emotionic
settings:
  encoder.name: ngrams
  hidden_size: 64
  attention_layers: 1
  recurrence_layers: 1
  batch_size: 8
  lr: 1e-3
  epochs: 40
  patience: 10
variants:
  full: {}
  no-immha: {attention: none}
  no-diagru: {recurrence: none}
  softmax: {decoder: softmax}
seeds: 3
