"""Runs script.txt in each of the folders that are named, and leaves what came of it in result.json there."""
import contextlib
import io
import json
import os
import sys
import warnings

import numpy as np

folders = sys.argv[1:]
for folder in folders:
    os.chdir(folder)
    sys.argv = ["script.txt", *([os.path.join(folder, "all.csv")] if os.path.exists("all.csv") else [])]
    scope, result = {}, {}
    with contextlib.redirect_stdout(io.StringIO()) as printed, warnings.catch_warnings(record=True) as raised:
        try:
            # As bytes, so that Python looks for an encoding in the comments, as it does in a file.
            with open("script.txt", "rb") as script:
                exec(compile(script.read(), "script.txt", "exec"), scope)
        except Exception as error:  # One script's failure should not hide the others' results.
            result["error"] = repr(error)[:1000]
    result.update(printed=printed.getvalue(), warnings=[str(warning.message) for warning in raised])
    if "estimates" in scope:
        result["estimates"] = np.ravel(scope["estimates"], "F").tolist()
    if "covariance" in scope:
        result["errors"] = np.sqrt(np.diag(scope["covariance"])).tolist()
    elif "std err" in result["printed"]:
        result["errors"] = np.ravel(scope["fit"].bse, "F").tolist()
    with open("result.json", "w") as file:
        json.dump(result, file)
