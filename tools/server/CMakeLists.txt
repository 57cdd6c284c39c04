find_package(OpenSSL REQUIRED)
find_path(HTTPLIB_INCLUDE_DIR httplib.h REQUIRED)

# cpp-httplib is one header. Its own CMake target would turn compression on, which lets the sizes
# of encrypted responses give their content away.
add_library(clotscan_httplib INTERFACE)
target_include_directories(clotscan_httplib SYSTEM INTERFACE ${HTTPLIB_INCLUDE_DIR})
target_link_libraries(clotscan_httplib INTERFACE OpenSSL::SSL Threads::Threads)
target_compile_definitions(clotscan_httplib INTERFACE
  CPPHTTPLIB_OPENSSL_SUPPORT
  CPPHTTPLIB_LISTEN_BACKLOG=512
  CPPHTTPLIB_KEEPALIVE_TIMEOUT_CHECK_INTERVAL_USECOND=100000)

clotscan_module(http http/httplib_listener.cpp)
target_link_libraries(clotscan_http PRIVATE clotscan_httplib fmt::fmt)
target_compile_options(clotscan_http PRIVATE -Og -fvisibility-inlines-hidden)

clotscan_library(server
  calculators.cpp connections.cpp credentials.cpp password_gate.cpp server.cpp throttle.cpp
  transfers.cpp
  api/accounts.cpp api/audit.cpp api/call.cpp api/corrections.cpp api/exports.cpp api/labels.cpp api/learning.cpp
  api/patients.cpp api/reports.cpp api/risk.cpp api/routes.cpp api/session.cpp api/uploads.cpp api/views.cpp api/watch.cpp
  api/overview.cpp
  http/guards.cpp http/json.cpp http/listener.cpp
  learning/archive.cpp learning/course.cpp learning/trainer.cpp)
target_link_libraries(clotscan_server
  PUBLIC clotscan::workspace nlohmann_json::nlohmann_json
  PRIVATE clotscan::calculator clotscan::parallel clotscan::shared_library clotscan::web clotscan_external::sodium)
target_compile_definitions(clotscan_server PRIVATE CLOTSCAN_VERSION="${PROJECT_VERSION}")
clotscan_embed(clotscan_server clotscan::server::api_description openapi.json)
add_dependencies(clotscan_server clotscan_http)

# A request's time goes to the workspace and the model, so optimising the rest only slows the build.
clotscan_optimise_lightly(clotscan_server)
set_source_files_properties(learning/archive.cpp
  PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
