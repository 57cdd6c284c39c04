clotscan_tests(nlp
  lexicon_test.cpp
  public_data_test.cpp
  reader_cases_test.cpp
  reader_test.cpp
  text_test.cpp
  LINK clotscan::nlp clotscan::demo clotscan::tables)
