find_package(CURL REQUIRED)
find_package(OpenSSL REQUIRED)

clotscan_module(transfer transfer.cpp)
target_link_libraries(clotscan_transfer PRIVATE CURL::libcurl OpenSSL::Crypto)

clotscan_library(checkpoint
  checkpoint.cpp config_file.cpp download.cpp hub_names.cpp json_value.cpp mapped_file.cpp
  pickle.cpp safetensors.cpp sentencepiece_file.cpp stored_tensor.cpp tokenizer_files.cpp
  torch_file.cpp weight_files.cpp)
target_link_libraries(clotscan_checkpoint
  PUBLIC clotscan::subwords clotscan::weights nlohmann_json::nlohmann_json
  PRIVATE clotscan::output_file clotscan::shared_library hwy::hwy clotscan_external::minizip
          clotscan_external::sodium)
add_dependencies(clotscan_checkpoint clotscan_transfer)
