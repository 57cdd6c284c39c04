# What the libraries link, for this build and for a project that finds them installed.
# What only a module, the program or a test needs is found where it is used.

find_package(EXPAT REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

# These are found as plain files. A target keeps their paths out of what is installed.
foreach(clotscan_name IN ITEMS minizip sodium SQLiteCpp svm)
  if(NOT TARGET clotscan_external::${clotscan_name})
    find_library(CLOTSCAN_${clotscan_name}_LIBRARY ${clotscan_name} REQUIRED)
    add_library(clotscan_external::${clotscan_name} UNKNOWN IMPORTED)
    set_target_properties(clotscan_external::${clotscan_name} PROPERTIES
      IMPORTED_LOCATION ${CLOTSCAN_${clotscan_name}_LIBRARY})
  endif()
endforeach()
