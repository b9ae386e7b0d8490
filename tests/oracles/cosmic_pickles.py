"""Writes tests/vectors/pickles-numpy<N>.zip: made-up data in COSMIC's layouts, in each protocol.

Dialogue d of six has d + 1 turns. Turn t is by speaker t % 2 and has the label (d + t) % 6, and its
vector counts up in quarters from d - t. Dialogues 0 to 3 are train, 4 is test and 5 is validation.
"""

import pickle
import zipfile

import numpy as np

SPEAKERS = {
    "iemocap": lambda who: "MF"[who],
    "dailydialog": str,
    "meld": lambda who: [int(who == other) for other in range(9)],
    "emorynlp": lambda who: list(np.eye(9, dtype=np.int32)[who]),
}


def layout(corpus: str) -> list:
    ids = [d if corpus == "meld" else f"d{d}" for d in range(6)]

    def each(entry) -> dict:
        return {ids[d]: [entry(d, t) for t in range(d + 1)] for d in range(6)}

    def layer(shift: int) -> dict:
        return each(lambda d, t: (np.arange(8) / 4 + d - t + shift).astype(np.float32))

    # Some corpora get forms that people's own scripts give such files: a matrix, a set, scalars.
    first = layer(0)
    if corpus == "dailydialog":
        first = {key: np.asfortranarray(np.stack(rows), np.float16) for key, rows in first.items()}
    return [
        each(lambda d, t: SPEAKERS[corpus](t % 2)),
        each(lambda d, t: (np.int64 if corpus == "emorynlp" else int)((d + t) % 6)),
        *([each(lambda d, t: 1)] if corpus == "meld" else []),
        first,
        *(layer(shift) for shift in (10, 20, 30)),
        each(lambda d, t: f"It\x92s turn {t} of {d}"),
        ids[:4],
        {ids[4]} if corpus == "iemocap" else [ids[4]],
        [ids[5]],
    ]


path = f"tests/vectors/pickles-numpy{np.__version__[0]}.zip"
with zipfile.ZipFile(path, "w") as archive:
    for corpus in SPEAKERS:
        for protocol in range(2, 6):
            name = zipfile.ZipInfo(f"{corpus}-{protocol}.pkl")
            archive.writestr(name, pickle.dumps(layout(corpus), protocol), zipfile.ZIP_DEFLATED)
