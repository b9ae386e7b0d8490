# The search whose best config is the preset dailydialog-base. The corpus is nine times MELD's size,
# so on two cores the encoder sees a quarter of it, and the model and the grid are small.
dataset: dailydialog
model: emotionic
settings:
  encoder.name: FacebookAI/roberta-base
  encoder.finetune_epochs: 0.25
  encoder.lr: 3e-5
  epochs: 4
  batch_size: 64
  hidden_size: 256
  attention_layers: 1
  recurrence_layers: 1
parameters:
  lr: {values: [2.5e-5, 1e-4, 4e-4]}
  crf_lr: {values: [1e-4, 1e-3, 1e-2]}
