"""scikit-learn's scores for each case of `gold` and `predicted` among `labels` classes."""

import json
import sys

from sklearn import metrics


def score(gold: list[int], predicted: list[int], labels: int, neutral: int) -> dict:
    every = list(range(labels))
    emotions = [label for label in every if label != neutral]

    def f1(average: str, among: list[int]) -> float:
        return metrics.f1_score(gold, predicted, labels=among, average=average, zero_division=0)

    by_class = metrics.precision_recall_fscore_support(
        gold, predicted, labels=every, zero_division=0
    )
    return {
        "metrics": {
            "accuracy": metrics.accuracy_score(gold, predicted),
            "micro_f1": f1("micro", every),
            "macro_f1": f1("macro", every),
            "weighted_f1": f1("weighted", every),
            "micro_f1_no_neutral": f1("micro", emotions),
            "macro_f1_no_neutral": f1("macro", emotions),
        },
        "classes": [[float(value) for value in row] for row in zip(*by_class, strict=True)],
        "confusion": metrics.confusion_matrix(gold, predicted, labels=every).tolist(),
    }


json.dump([score(**case) for case in json.load(sys.stdin)], sys.stdout)
