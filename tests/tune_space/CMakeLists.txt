# It stands beside the commands, since it finds the shipped headers as they do. It is not installed.
add_executable(show-tuning-space show.c)
target_link_libraries(show-tuning-space PRIVATE accc_tune_space)
