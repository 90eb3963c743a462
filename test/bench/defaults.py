"""What a scikit-learn user runs on a CSV whose target is y: scaling, one-hot columns, and a ridge chosen on 5 folds.

Prints JSON with `doneAt`, the clock when the model was ready.
"""

import json
import sys
import time
import warnings

import polars as pl
from scipy import sparse
from sklearn.linear_model import LogisticRegressionCV
from sklearn.preprocessing import OneHotEncoder, StandardScaler

warnings.simplefilter("ignore")
table = pl.read_csv(sys.argv[1])
inputs = table.drop("y")
terms = StandardScaler().fit_transform(inputs.select(pl.selectors.numeric()).to_numpy())
labels = inputs.select(pl.selectors.string())
if labels.width:
    terms = sparse.hstack([terms, OneHotEncoder().fit_transform(labels.to_numpy())], format="csr")
LogisticRegressionCV(cv=5, scoring="neg_log_loss").fit(terms, table["y"].to_numpy())
print(json.dumps({"doneAt": time.time()}))
