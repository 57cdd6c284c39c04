clotscan_library(surveillance
  episode.cpp episode_admissions.cpp episode_grouping.cpp episode_settings.cpp episode_sightings.cpp
  rates.cpp rates_json.cpp selection.cpp)
target_link_libraries(clotscan_surveillance PUBLIC clotscan::audit)
