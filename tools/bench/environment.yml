# The peers that `./run bench` times beside Clotscan.
name: clotscan-bench
channels:
  - conda-forge
dependencies:
  - python=3.12
  - fasttext=0.9.2
  - gensim=4.4
  - scikit-learn=1.9
  - spacy=3.8
  - srsly=2.5.1  # medspaCy does not load with conda-forge's build of 2.5.3.
  - pip
  - pip:
      - medspacy==1.3.1
