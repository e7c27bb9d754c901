find_package(Threads REQUIRED)

add_library(accc_driver_support STATIC
    support/files.c support/installation.c support/process.c support/words.c support/workspace.c)
accc_export_folder(accc_driver_support frontend/driver)
target_compile_definitions(accc_driver_support PRIVATE
    ACCC_INCLUDE_DIR="${ACCC_INCLUDE_DIR}" ACCC_LIBRARY_DIR="${ACCC_LIBRARY_DIR}")
target_link_libraries(accc_driver_support PUBLIC accc_xcodeml Threads::Threads)
