"""Does what run.py does, with one local Spark for all the scripts."""
import os
import runpy
import sys

os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)

from pyspark.sql import DataFrameReader, SparkSession

spark = (
    SparkSession.builder.master("local[1]")
    .config("spark.driver.host", "127.0.0.1")
    .config("spark.driver.bindAddress", "127.0.0.1")
    .config("spark.ui.enabled", "false")
    .config("spark.driver.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
    .config("spark.sql.shuffle.partitions", "1")
    .getOrCreate()
)
spark.sparkContext.setLogLevel("OFF")

# Java stays in the folder that it started in, while each script runs in its own.
read_csv = DataFrameReader.csv
DataFrameReader.csv = lambda reader, path, **settings: read_csv(
    reader, os.path.abspath(path) if isinstance(path, str) else path, **settings
)
runpy.run_path(os.path.join(os.path.dirname(__file__), "run.py"))
