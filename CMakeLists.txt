cmake_minimum_required(VERSION 3.18)
project(accc VERSION 0.1.0 LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()
# Assertions guard against our own bugs, which must never become wrong programs.
string(REPLACE "-DNDEBUG" "" CMAKE_C_FLAGS_RELWITHDEBINFO "${CMAKE_C_FLAGS_RELWITHDEBINFO}")
string(REPLACE "-DNDEBUG" "" CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE ACCC_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra)
option(ACCC_WERROR "Treat compiler warnings as errors" OFF)
if(ACCC_WERROR)
    add_compile_options(-Werror)
endif()

option(ACCC_FUZZ "Build the fuzzers of tests/fuzz with Clang's libFuzzer, under ASan and UBSan" OFF)
set(ACCC_SANITIZE "" CACHE STRING "The sanitizers to build accc itself with, such as address,undefined")
if(ACCC_FUZZ)
    set(ACCC_SANITIZE address,undefined,fuzzer-no-link)
endif()
if(ACCC_SANITIZE)
    add_compile_options(-fsanitize=${ACCC_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${ACCC_SANITIZE})
endif()

# The build tree has the layout of an installed one, so the commands find their files the same way in both.
set(ACCC_LIBRARY_DIR lib)
set(ACCC_INCLUDE_DIR include/accc)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${ACCC_LIBRARY_DIR})

# Makes FOLDER includable by its path from the top ("xcodeml/tree.h"), for TARGET and whatever links it. The top itself
# is on no include path, so an include that crosses the layers does not compile.
function(accc_export_folder target folder)
    set(root ${PROJECT_BINARY_DIR}/layers/${target})
    get_filename_component(parent ${root}/${folder} DIRECTORY)
    file(MAKE_DIRECTORY ${parent})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${root}/${folder} SYMBOLIC)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL INTERFACE_LIBRARY)
        target_include_directories(${target} INTERFACE ${root})
    else()
        target_include_directories(${target} PUBLIC ${root})
    endif()
endfunction()

# Gives TARGET the string NAME, which holds the file at SOURCE.
function(accc_embed_text target name source)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
    file(READ ${source} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    file(CONFIGURE OUTPUT ${name}.c CONTENT "const char ${name}[] = {${bytes}0};\n")
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
endfunction()

# Ships a header that users' programs or generated code include, as NAME below the include folder.
function(accc_ship_header source name)
    configure_file(${source} ${PROJECT_BINARY_DIR}/${ACCC_INCLUDE_DIR}/${name} COPYONLY)
    get_filename_component(folder ${ACCC_INCLUDE_DIR}/${name} DIRECTORY)
    install(FILES ${source} DESTINATION ${folder})
endfunction()

enable_testing()
# Packaging comes after all that it describes.
foreach(folder xcodeml translator backends frontend simulators runtime frontend/packaging benchmarks tests)
    add_subdirectory(${folder})
endforeach()
