model: emotionic
method: bayes
metric: {name: validation.loss, target: 0.5}
time_budget: 1h30m
early_terminate: {type: hyperband, max_iter: 27, s: 2, eta: 3}
parameters:
  lr: {distribution: log_uniform_values, min: 1e-5, max: 1e-2}
  dropout: {distribution: q_beta, a: 2, b: 5, q: 0.05}
  batch_size: {distribution: q_log_normal, mu: 3, sigma: 1, q: 8}
  decoder: {values: [softmax, skipcrf], probabilities: [0.3, 0.7]}
pins: {dataset: abc, encoders: {a/b: def}}
