# What `emosweep reproduce emotionic` submits: the EmotionIC paper's model, and the ten ablations of
# its Tables 4 and 5. `reproduce` names the dataset, adds its corpus's preset, and takes the
# dataset's own vectors in place of the encoder if it has any. Best on a GPU.
dataset: meld
model: emotionic
settings:
  encoder.name: FacebookAI/roberta-large
variants:
  full: {}
  no-immha: {attention: none}
  no-diagru: {recurrence: none}
  no-self-mask: {attention: others_only}
  no-other-mask: {attention: self_only}
  no-self-gate: {recurrence: others_only}
  no-other-gate: {recurrence: self_only}
  mha: {attention: mha}
  gru: {recurrence: gru}
  softmax: {decoder: softmax}
  linear-crf: {decoder: linear_crf}
seeds: 5
