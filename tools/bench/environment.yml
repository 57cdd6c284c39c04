# The peers that `./run bench` times beside Clotscan.
name: clotscan-bench
channels:
  - conda-forge
dependencies:
  - python=3.12
  - fasttext=0.9.2
  - gensim=4.4
  - polars=1
  - py-xgboost=3.4.*=cpu*
  - pytorch=2.13.*=cpu*
  - scikit-learn=1.9
  - sentencepiece=0.2
  - shap=0
  - spacy=3.8
  - srsly=2.5.1  # medspaCy does not load with conda-forge's build of 2.5.3.
  - transformers=5
  - pip
  - pip:
      - ctranslate2==4.*
      - hl7lw==0.1.2
      - imbalanced-learn==0.14.2  # conda-forge's build does not load with scikit-learn 1.9.
      - medspacy==1.3.1
      - onnx==1.*
      - onnxruntime==1.*
