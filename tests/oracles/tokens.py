"""Hugging Face's token ids for each of `texts`."""

import json
import sys

from tokenizers import Tokenizer

question = json.load(sys.stdin)
tokenizer = Tokenizer.from_file(f"{question['model']}/tokenizer.json")
json.dump([tokenizer.encode(text).ids for text in question["texts"]], sys.stdout)
