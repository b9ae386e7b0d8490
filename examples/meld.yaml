# Three variants of the paper's model on the features of a fine-tuned RoBERTa.
name: meld-ablation
dataset: meld
model: emotionic
preset: meld
settings:
  encoder.name: FacebookAI/roberta-base
  encoder.finetune_epochs: 3
  batch_size: 32
  epochs: 6
variants:
  full: {}
  no-immha: {attention: none}
  softmax: {decoder: softmax}
seeds: 2
