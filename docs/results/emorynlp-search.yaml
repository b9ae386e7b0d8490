# The search whose best config is the preset emorynlp-base.
dataset: emorynlp
model: emotionic
method: bayes
run_cap: 16
early_terminate: {type: hyperband, min_iter: 3}
settings:
  encoder.name: FacebookAI/roberta-base
  epochs: 20
  patience: 4
parameters:
  lr: {distribution: log_uniform_values, min: 1e-5, max: 5e-4}
  crf_lr: {distribution: log_uniform_values, min: 1e-4, max: 3e-2}
  dropout: {distribution: q_uniform, min: 0.1, max: 0.5, q: 0.1}
  batch_size: {values: [16, 32, 64]}
  hidden_size: {values: [256, 512, 768]}
  attention_layers: {min: 1, max: 3}
  recurrence_layers: {min: 1, max: 3}
