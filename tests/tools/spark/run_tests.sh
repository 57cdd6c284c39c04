#!/usr/bin/env bash
# Tests the Spark job, if CLOTSCAN_TEST_SPARK is set: Spark is too large to install unasked.
#
#   run_tests.sh PROGRAM [TEST...]
set -euo pipefail

[[ ${CLOTSCAN_TEST_SPARK:-} ]] || exit 77

root=$(realpath "$(dirname "$0")/../../..")
# shellcheck source=tools/setup/environments.sh
source "$root/tools/setup/environments.sh"

use_environment spark "$root/tools/spark/environment.yml"
unset SPARK_HOME SPARK_CONF_DIR HADOOP_CONF_DIR PYTHONPATH
export JAVA_HOME=$CONDA_PREFIX/lib/jvm PYSPARK_PYTHON=$CONDA_PREFIX/bin/python
export SPARK_LOCAL_IP=127.0.0.1 CLOTSCAN_PROGRAM=$1
exec python -s "$root/tests/tools/spark/classify_test.py" "${@:2}"
