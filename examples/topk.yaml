# What `emosweep reproduce topk` submits: the top-k context paper's model, its RoBERTa baseline, and
# its ablations of the speaker units and of the windows. `reproduce` names the dataset. It wants a GPU.
dataset: meld
model: topk
settings:
  encoder.name: FacebookAI/roberta-base
variants:
  full: {}
  roberta: {model: roberta, context: all}
  n-unit: {speaker_units: n_unit}
  s-unit: {speaker_units: s_unit}
  gcn: {speaker_units: gcn}
  all-soft: {windows: all_soft}
  all-hard: {windows: all_hard}
  topk-hard: {windows: topk_hard}
seeds: 5
