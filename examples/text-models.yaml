# The top-k context model beside its paper's baseline, and beside each utterance alone. It wants a GPU.
name: text-models
dataset: meld
model: roberta
variants:
  alone: {}
  all-context: {context: all}
  topk: {model: topk}
  topk-shared: {model: topk, field_encoders: shared}
seeds: 3
