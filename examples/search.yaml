# A search of 40 configs on MELD that gives most of its epochs to the promising ones.
name: meld-search
dataset: meld
model: emotionic
preset: meld
method: bayes
run_cap: 40
early_terminate: {type: hyperband, min_iter: 3}
settings:
  epochs: 27
parameters:
  lr: {distribution: log_uniform_values, min: 1e-5, max: 1e-3}
  dropout: {min: 0.1, max: 0.5}
  batch_size: {values: [16, 32, 64, 128]}
  attention_layers: {min: 1, max: 4}
