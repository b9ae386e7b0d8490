# All ten ablations of the EmotionIC paper's Tables 4 and 5, at its settings for MELD. Best on a GPU.
name: emotionic-ablations
dataset: meld
model: emotionic
preset: meld
variants:
  full: {}
  no-immha: {attention: none}
  mha: {attention: mha}
  no-self-mask: {attention: others_only}
  no-other-mask: {attention: self_only}
  no-diagru: {recurrence: none}
  gru: {recurrence: gru}
  no-self-gate: {recurrence: others_only}
  no-other-gate: {recurrence: self_only}
  softmax: {decoder: softmax}
  linear-crf: {decoder: linear_crf}
seeds: 5
