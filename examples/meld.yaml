# Three variants of the paper's model on frozen RoBERTa features.
name: meld-ablation
dataset: meld
model: emotionic
preset: meld
settings:
  encoder.name: FacebookAI/roberta-base
  encoder.finetune_epochs: 0
  batch_size: 32
  epochs: 8
variants:
  full: {}
  no-immha: {attention: none}
  softmax: {decoder: softmax}
seeds: 2
