"""Does what scripts/run.py does, with one local Spark for all the scripts."""
import os
import runpy

import local_spark  # Starts the session that every script then gets.
from pyspark.sql import DataFrameReader

# Java stays in the folder that it started in, while each script runs in its own.
read_csv = DataFrameReader.csv
DataFrameReader.csv = lambda reader, path, **settings: read_csv(
    reader, os.path.abspath(path) if isinstance(path, str) else path, **settings
)
runpy.run_path(os.path.join(os.path.dirname(__file__), "..", "scripts", "run.py"))
