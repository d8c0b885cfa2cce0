cmake_minimum_required(VERSION 3.18)
project(tilescope VERSION 0.2.0 LANGUAGES C)
include(CheckCCompilerFlag)

option(TILESCOPE_WERROR "Treat compiler warnings as errors" OFF)
set(TILESCOPE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_C_FLAGS_RELWITHDEBINFO "-O2 -g") # Asserts stay on: none sits in an inner loop.

add_compile_definitions(_GNU_SOURCE)
# A fused multiply-add would skip a rounding that the emulated instructions perform.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wformat=2 -Wvla
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
add_compile_options(-fstack-protector-strong)
add_link_options(LINKER:-z,relro,-z,now)
# Messages are cut short on purpose. Before version 18, clang has no such warning.
check_c_compiler_flag(-Wformat-truncation WARNS_OF_TRUNCATION)
if(WARNS_OF_TRUNCATION)
  add_compile_options(-Wno-format-truncation)
endif()
if(TILESCOPE_WERROR)
  add_compile_options(-Werror)
endif()
if(TILESCOPE_SANITIZE)
  set(CMAKE_C_FLAGS_RELWITHDEBINFO "-O1 -g1") # It builds in half the time, and keeps the lines.
  add_compile_options(-fsanitize=${TILESCOPE_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${TILESCOPE_SANITIZE})
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd)
pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)
pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(INIH REQUIRED IMPORTED_TARGET inih)
pkg_check_modules(ARCHIVE REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(NETTLE REQUIRED IMPORTED_TARGET nettle)
pkg_check_modules(SECCOMP REQUIRED IMPORTED_TARGET libseccomp)
find_library(LIBCSV csv REQUIRED) # It has no pkg-config file.
add_library(Csv::Csv UNKNOWN IMPORTED)
set_target_properties(Csv::Csv PROPERTIES IMPORTED_LOCATION ${LIBCSV})
find_file(TILESCOPE_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js REQUIRED
          NO_CMAKE_FIND_ROOT_PATH DOC "Chart.js 3 or 4 (UMD build), to embed in the dashboard")
find_path(TILESCOPE_CODEMIRROR lib/codemirror.js PATHS /usr/share/javascript/codemirror
          NO_CMAKE_FIND_ROOT_PATH DOC "The folder of CodeMirror 5, to embed in the dashboard")

add_subdirectory(server)
include(docker/package/install.cmake)
include(docker/package/package.cmake)

option(BUILD_TESTING "Build the tests" ON)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
