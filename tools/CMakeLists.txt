add_subdirectory(web)
add_subdirectory(bench)
add_subdirectory(server)
add_subdirectory(cli)
