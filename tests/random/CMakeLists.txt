foreach(seeds 1-4 5-8 9-12 13-16 17-20 21-24)
    add_test(NAME random/${seeds}
        COMMAND Python3::Interpreter -m tests.random ${seeds} --build=${PROJECT_BINARY_DIR} --jobs=1
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

foreach(seeds 1-2 3-4)
    add_test(NAME random/fortran/${seeds}
        COMMAND Python3::Interpreter -m tests.random ${seeds} --language=fortran --build=${PROJECT_BINARY_DIR} --jobs=1
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(random/fortran/${seeds} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

add_test(NAME random/c-runs
    COMMAND Python3::Interpreter -m tests.random 4 --language=c-runs --regions=0-1 --targets=pezy
            --build=${PROJECT_BINARY_DIR} --jobs=1
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
