"""Hugging Face's token ids for each of `texts`."""

import json
import sys

from tokenizers import Tokenizer

question = json.load(sys.stdin)
tokenizer = Tokenizer.from_file(f"{question['model']}/tokenizer.json")
encoded = tokenizer.encode_batch(question["texts"], add_special_tokens=False)
json.dump([one.ids for one in encoded], sys.stdout)
