# What `./run package` needs beside the build's own environment.
name: clotscan-packaging
channels:
  - conda-forge
dependencies:
  - rattler-build=0.63
