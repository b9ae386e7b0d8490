"""Pairs of made-up samples, with SciPy's Welch interval and p for each."""

import json
import random

from scipy import stats

random.seed(1)
cases = []
for shift in [0, 0.002, 0.01, -0.05] * 6:
    scores, baseline = (
        [round(random.gauss(mean, spread), 5) for _ in range(random.choice([2, 3, 5, 10]))]
        for mean, spread in [(0.6 + shift, random.choice([0, 0.001, 0.02])), (0.6, 0.005)]
    )
    test = stats.ttest_ind(scores, baseline, equal_var=False)
    expected = [*test.confidence_interval(0.95), test.pvalue]
    cases.append(json.dumps({"scores": scores, "baseline": baseline, "expected": expected}))
print("[\n" + ",\n".join(cases) + "\n]")
