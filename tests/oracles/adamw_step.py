"""One step of fine-tuning the folder `model` on a padded batch of `texts`, with a classifier.

Writes to `out` the loss, the classifier's `first` weights, and each weight's `gradient` and `next`
value. Prints the loss.
"""

import json
import sys

import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer
from torch import nn
from transformers import RobertaModel

question = json.load(sys.stdin)
settings = question["settings"]
folder = question["model"]

torch.manual_seed(1)
roberta = RobertaModel.from_pretrained(folder, add_pooling_layer=False).eval()
classifier = nn.Linear(roberta.config.hidden_size, max(question["labels"]) + 1)
weights = dict(nn.ModuleDict({"roberta": roberta, "classifier": classifier}).named_parameters())
saved = {
    f"first.classifier.{name}": w.detach().clone() for name, w in classifier.named_parameters()
}

tokenizer = Tokenizer.from_file(f"{folder}/tokenizer.json")
sequences = [
    torch.tensor([0, *tokenizer.encode(text, add_special_tokens=False).ids, 2])
    for text in question["texts"]
]
ids = nn.utils.rnn.pad_sequence(sequences, batch_first=True, padding_value=1)
states = roberta(ids, attention_mask=ids != 1).last_hidden_state
loss = nn.functional.cross_entropy(classifier(states[:, 0]), torch.tensor(question["labels"]))
loss.backward()
saved["loss"] = loss.detach()
saved |= {f"gradient.{name}": weight.grad.clone() for name, weight in weights.items()}

# transformers' Trainer spares the same weights.
groups = [
    {
        "params": [weight],
        "weight_decay": 0 if "bias" in name or "LayerNorm" in name else settings["weight_decay"],
    }
    for name, weight in weights.items()
]
nn.utils.clip_grad_norm_(weights.values(), settings["grad_clip"])
torch.optim.AdamW(groups, lr=settings["lr"]).step()
saved |= {f"next.{name}": weight.detach() for name, weight in weights.items()}
save_file(saved, question["out"])
json.dump(loss.item(), sys.stdout)
