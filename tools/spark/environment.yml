# A local Spark, for the job's test.
name: clotscan-spark
channels:
  - conda-forge
dependencies:
  - openjdk=21
  - pyarrow=25
  - pyspark=4.1
  - python=3.12
