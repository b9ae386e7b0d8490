# The top-k context model beside RoBERTa with as much context, at a size for two cores.
dataset: emorynlp
model: topk
settings:
  encoder.name: FacebookAI/roberta-base
  epochs: 1
  batch_size: 16
  lr: 3e-5
variants:
  topk: {max_window: 2, field_encoders: shared}
  roberta: {model: roberta, context: 2}
