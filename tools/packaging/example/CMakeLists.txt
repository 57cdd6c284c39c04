cmake_minimum_required(VERSION 3.28)
project(example LANGUAGES C CXX)

find_package(clotscan REQUIRED)
add_executable(example example.cpp)
target_link_libraries(example PRIVATE clotscan::clotscan)
