"""SciPy's Welch interval and p for each pair of samples."""

import json
import sys

from scipy import stats

tests = [stats.ttest_ind(one, other, equal_var=False) for one, other in json.load(sys.stdin)]
json.dump([[*test.confidence_interval(0.95), test.pvalue] for test in tests], sys.stdout)
