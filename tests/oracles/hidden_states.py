"""Writes to `out` the last layer's states of each of `sequences`, run one at a time."""

import json
import sys

import torch
from safetensors.torch import save_file
from transformers import RobertaModel

question = json.load(sys.stdin)
model = RobertaModel.from_pretrained(question["model"], add_pooling_layer=False).eval()
with torch.no_grad():
    states = [model(torch.tensor([ids])).last_hidden_state[0] for ids in question["sequences"]]
first = torch.stack([one[0] for one in states])
save_file({"all": torch.cat(states), "first": first}, question["out"])
json.dump(None, sys.stdout)
