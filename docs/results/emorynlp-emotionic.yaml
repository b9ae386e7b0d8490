# EmotionIC at the best settings of emorynlp-search.yaml.
dataset: emorynlp
model: emotionic
preset: emorynlp-base
variants:
  full: {}
seeds: 3
