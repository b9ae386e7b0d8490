# EmotionIC at the best settings of dailydialog-search.yaml, on the same features.
dataset: dailydialog
model: emotionic
preset: dailydialog-base
settings:
  encoder.finetune_epochs: 0.25
  encoder.lr: 3e-5
variants:
  full: {}
seeds: 3
