"""Writes tests/vectors/talk.parquet, with the types that pandas and Hugging Face give columns."""

from datetime import datetime

import pyarrow as pa
from pyarrow import parquet

table = pa.table(
    {
        "Dialogue_ID": pa.array([1, 1, 1, 1, 2], pa.int32()),
        "said_at": [datetime(2024, 3, 9, hour) for hour in (11, 9, 10, 9, 9)],
        "speaker": pa.array(["B", "A", "B", "A", "A"]).dictionary_encode(),
        "text": pa.array(
            ["Hm", 'Well, "hello"\nthere', "It’s a café", "Oh", "No"], pa.large_string()
        ),
        "label": [None, "joy", "neutral", "joy", "neutral"],
        "split": ["train", "train", "train", "validation", "test"],
        "audio": [{"bytes": b"\xff\x00", "path": None}] * 5,
        "embedding": pa.array([[row, 0.1] for row in range(5)], pa.list_(pa.float32())),
    }
)
parquet.write_table(table, "tests/vectors/talk.parquet", row_group_size=2, compression="zstd")
