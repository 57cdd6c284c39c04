clotscan_library(surveillance
  episode_settings.cpp)
target_link_libraries(clotscan_surveillance PUBLIC clotscan::audit)
