dataset: meld
model: emotionic
preset: meld
settings: &s {encoder: {name: ngrams}}
parameters:
  lr: {values: [2e-5, 5e-5]}
  dropout: {distribution: q_uniform, min: 0.1, max: 0.4, q: 0.1}
  epochs: {min: 1, max: 3}
variants: {a: {<<: *s}, b: {model: topk, top_k: 3}}
seeds: [1, 2]
resources: {ranks: 2}
encoder.dim=64