"""Fits boosted trees on FOLDER/train.csv, and prints their log loss on FOLDER/test.csv. Usage: trees.py FOLDER lightgbm|ebm"""

import json
import sys
import time
import warnings

import lightgbm
import numpy as np
import pandas as pd
from interpret.glassbox import ExplainableBoostingClassifier
from sklearn.metrics import log_loss

warnings.filterwarnings("ignore")
folder, peer = sys.argv[1:]
train, test = (pd.read_csv(f"{folder}/{part}.csv", keep_default_na=False, na_values=[""]) for part in ("train", "test"))
classes = sorted(train.y.unique())
labels, truth = (part.pop("y").map(classes.index) for part in (train, test))
for name in train.select_dtypes(exclude="number"):
    levels = pd.CategoricalDtype(sorted(train[name].dropna().unique()))
    train[name], test[name] = train[name].astype(levels), test[name].astype(levels)


def validated(leaves):
    """The 5-fold loss at the best number of trees, that number, and the settings."""
    task = {"objective": "binary"} if len(classes) == 2 else {"objective": "multiclass", "num_class": len(classes)}
    settings = {**task, "num_leaves": leaves, "learning_rate": 0.05, "feature_fraction": 0.7, "verbose": -1, "seed": 1}
    curves = lightgbm.cv(settings, lightgbm.Dataset(train, labels), 3000, callbacks=[lightgbm.early_stopping(50, verbose=False)])
    losses = next(curve for key, curve in curves.items() if key.endswith("mean"))
    return losses[-1], len(losses), settings


start = time.perf_counter()
if peer == "ebm":
    found = ExplainableBoostingClassifier(random_state=1).fit(train, labels).predict_proba(test)
else:
    _, trees, settings = min(map(validated, (6, 31)), key=lambda tried: tried[0])
    found = lightgbm.train(settings, lightgbm.Dataset(train, labels), trees).predict(test)
    found = found if found.ndim == 2 else np.c_[1 - found, found]
seconds = time.perf_counter() - start
print(json.dumps({"loss": log_loss(truth, found, labels=range(len(classes))), "fit": seconds, "doneAt": time.time()}))
