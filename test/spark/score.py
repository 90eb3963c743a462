"""Runs exported SQL in a local Spark. Reads [{sql, names, rows}] from one JSON file and writes the results to another."""
import json
import sys

from local_spark import spark
from pyspark.sql.types import BooleanType, DoubleType, LongType, StringType, StructField, StructType


def type_of(cells):
    kinds = {type(cell) for cell in cells if cell is not None}
    if kinds == {bool}:
        return BooleanType(), bool
    return (StringType(), str) if str in kinds else (DoubleType(), float) if float in kinds else (LongType(), int)


def score(sql, names, rows):
    types = [type_of(cells) for cells in zip(*rows)]
    schema = StructType([StructField(name, kind) for name, (kind, _) in zip(names, types)])
    data = [[None if cell is None else cast(cell) for cell, (_, cast) in zip(row, types)] for row in rows]
    spark.createDataFrame(data, schema).createOrReplaceTempView("t")
    try:
        return [list(row) for row in spark.sql(f"SELECT {sql} FROM t").collect()]
    except Exception as error:  # One model's failure should not hide the others' results.
        return str(error)[:1000]


with open(sys.argv[1], encoding="utf-8") as jobs, open(sys.argv[2], "w") as results:
    json.dump([score(**job) for job in json.load(jobs)], results)
