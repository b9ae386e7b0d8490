"""Writes tests/vectors/tiny-roberta: random weights, and a tokenizer trained on the sample."""

import csv
from pathlib import Path

import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import RobertaConfig, RobertaModel

folder = Path("tests/vectors/tiny-roberta")
torch.manual_seed(1)
config = RobertaConfig(
    vocab_size=400,
    hidden_size=16,
    intermediate_size=24,
    num_hidden_layers=2,
    num_attention_heads=2,
    max_position_embeddings=130,
    type_vocab_size=1,
    layer_norm_eps=1e-5,
)
model = RobertaModel(config, add_pooling_layer=False)
with torch.no_grad():
    for weight in model.parameters():  # Biases too, so that none can be forgotten unseen.
        weight += 0.1 * torch.randn_like(weight)
model.save_pretrained(folder)

tokenizer = ByteLevelBPETokenizer()
with open("examples/sample.csv", encoding="utf-8") as sample:
    tokenizer.train_from_iterator(
        (row["text"] for row in csv.DictReader(sample)),
        vocab_size=config.vocab_size,
        special_tokens=["<s>", "<pad>", "</s>", "<unk>", "<mask>"],
    )
tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
