# The conda package. package.sh appends its requirements, and sets the variables.
package:
  name: clotscan
  version: ${{ env.get("CLOTSCAN_VERSION") }}

build:
  script:
    # The package holds the build that was tested, and not a second one.
    content: '"$CMAKE" --install "$CLOTSCAN_BUILD_DIR" --prefix "$PREFIX" --strip'
    env:
      CMAKE: ${{ env.get("CLOTSCAN_CMAKE") }}
      CLOTSCAN_BUILD_DIR: ${{ env.get("CLOTSCAN_BUILD_DIR") }}

# These run in a new environment, which holds only the package and what it requires.
tests:
  - script:
      - for module in "$PREFIX"/lib/clotscan/*.so; do ldd -r "$module"; done >libraries.txt 2>&1
      - if grep 'not found' libraries.txt; then exit 1; fi
      - clotscan classify "$PREFIX/share/clotscan/reports.csv" -o classes.parquet
      - clotscan generate 200 -o reports.parquet
      - clotscan train reports.parquet --learner gbm -o gbm.model
      - clotscan classify reports.parquet --model gbm.model -o classes.csv

about:
  summary: Finds venous thromboembolism in radiology reports
