pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
set(TILESCOPE_REFERENCE_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH
    "CANN's chip files and published figures; the tests that need them skip where it is absent")

enable_language(CXX) # for the tests' own kernels
set(CMAKE_CXX_STANDARD 17)

get_property(layer_libraries GLOBAL PROPERTY layer_libraries)
file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PRIVATE REFERENCE_DATA="${TILESCOPE_REFERENCE_DATA}")
target_link_libraries(test_support PUBLIC ${layer_libraries} PkgConfig::CMOCKA PkgConfig::SQLITE)

# Each tests/WING/LAYER/NAME_test.c is one cmocka program, run as the test WING/LAYER/NAME.
file(GLOB unit_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*/*_test.c)
foreach(source IN LISTS unit_tests)
  string(REGEX REPLACE "_test\\.c$" "" name ${source})
  string(REPLACE "/" "_" target test_${name})
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE test_support)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${name}_kernels.cpp)
    target_sources(${target} PRIVATE ${name}_kernels.cpp)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/server/simulator/include)
    set_source_files_properties(${name}_kernels.cpp PROPERTIES COMPILE_OPTIONS "-O0;-Wno-shadow")
  endif()
  add_test(NAME ${name} COMMAND ${target})
  set_tests_properties(${name} PROPERTIES TIMEOUT 1800)
endforeach()

add_subdirectory(fuzz)

get_property(wings GLOBAL PROPERTY wings)
get_property(layer_rules GLOBAL PROPERTY layer_rules)
add_test(NAME layers COMMAND ${CMAKE_COMMAND} -DSERVER=${PROJECT_SOURCE_DIR}/server
         "-DWINGS=${wings}" "-DRULES=${layer_rules}" -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)
list(TRANSFORM layer_libraries REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE layer_files)
add_test(NAME core/chip/missing_rows COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/core/chip/missing_rows.sh
         ${CMAKE_C_COMPILER} ${PROJECT_SOURCE_DIR}/server)
add_test(NAME circles COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/circles.sh ${layer_files})

# Each tests/FOLDER/NAME.test.js drives the real server, as the test FOLDER/NAME labelled FOLDER.
# Tests of a higher cost start first, so that the run does not end on one long test.
function(add_node_tests folder cost)
  file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.test.js)
  set(environment TILESCOPE_BINARY=${PROJECT_BINARY_DIR}/tilescope
                  TILESCOPE_BUILD=${PROJECT_BINARY_DIR} TILESCOPE_SANITIZE=${TILESCOPE_SANITIZE}
                  TILESCOPE_REFERENCE_DATA=${TILESCOPE_REFERENCE_DATA})
  foreach(script IN LISTS scripts)
    string(REGEX REPLACE "\\.test\\.js$" "" name ${script})
    add_test(NAME ${name} COMMAND ${TILESCOPE_NODE} tests/${script}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES LABELS ${folder} ENVIRONMENT "${environment}"
                                            TIMEOUT 1800 COST ${cost})
  endforeach()
endfunction()

option(TILESCOPE_ALL_TESTS "Fail, rather than leave tests out, when a tool is missing" OFF)
function(leave_out what)
  if(TILESCOPE_ALL_TESTS)
    message(FATAL_ERROR "Cannot run ${what}")
  endif()
  message(NOTICE "Leaving out ${what}")
endfunction()

# tests/core/LAYER/isa_check.c holds a layer's vector code to its portable code, and needs only libc. It
# runs as the test LAYER/isa and, to try NEON on another host, under qemu as LAYER/isa_aarch64.
function(add_isa_check layer)
  file(GLOB checks CONFIGURE_DEPENDS core/${layer}/*_check.[ch])
  add_executable(test_${layer}_isa ${checks})
  target_link_libraries(test_${layer}_isa PRIVATE ${layer}_layer)
  add_test(NAME core/${layer}/isa COMMAND test_${layer}_isa)
  if(NOT can_try_aarch64)
    return()
  endif()

  set(server ${PROJECT_SOURCE_DIR}/server)
  file(GLOB inputs CONFIGURE_DEPENDS ${server}/core/base/*.[ch] ${server}/core/tensor/*.[ch]
       ${server}/core/${layer}/*.[ch])
  list(APPEND inputs ${checks})
  set(sources ${inputs})
  list(FILTER sources EXCLUDE REGEX "(\\.h|/version\\.c)$") # The version comes from the build.
  get_directory_property(options COMPILE_OPTIONS)
  list(FILTER options EXCLUDE REGEX "sanitize|prototypes")
  set(program ${CMAKE_CURRENT_BINARY_DIR}/${layer}_isa_aarch64)
  add_custom_command(
    OUTPUT ${program}
    COMMAND ${TILESCOPE_AARCH64_CC} -std=c11 -O2 -D_GNU_SOURCE ${options} -I${server} ${sources}
            -static -pthread -ffunction-sections -Wl,--gc-sections
            -lm -o ${program}
    DEPENDS ${inputs}
    VERBATIM)
  add_custom_target(test_${layer}_isa_aarch64 ALL DEPENDS ${program})
  add_test(NAME core/${layer}/isa_aarch64 COMMAND ${TILESCOPE_AARCH64_QEMU} ${program})
  set_tests_properties(core/${layer}/isa_aarch64 PROPERTIES LABELS long)
endfunction()

# A sanitized build would only repeat the same unsanitized program.
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64 AND NOT TILESCOPE_SANITIZE)
  find_program(TILESCOPE_AARCH64_CC aarch64-linux-gnu-gcc)
  find_program(TILESCOPE_AARCH64_QEMU NAMES qemu-aarch64 qemu-aarch64-static)
  if(TILESCOPE_AARCH64_CC AND TILESCOPE_AARCH64_QEMU)
    # For a library that it lacks, gcc prints the bare name.
    execute_process(COMMAND ${TILESCOPE_AARCH64_CC} -print-file-name=libc.a
                    OUTPUT_VARIABLE aarch64_libc)
  endif()
  if(IS_ABSOLUTE "${aarch64_libc}")
    set(can_try_aarch64 TRUE)
  else()
    leave_out("the NEON tests: they need aarch64-linux-gnu-gcc, its libc and qemu-aarch64.")
  endif()
endif()
add_isa_check(simd)
add_isa_check(reference)

find_program(TILESCOPE_NODE node)
find_program(TILESCOPE_CHROMIUM NAMES chromium chromium-browser google-chrome)
set(node_version 0)
if(TILESCOPE_NODE)
  execute_process(COMMAND ${TILESCOPE_NODE} -p process.versions.node OUTPUT_VARIABLE node_version
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()

if(NOT node_version VERSION_GREATER_EQUAL 18.18)
  leave_out("the API, browser and deployment tests: they need Node.js 18.18 or later.")
  return()
endif()
add_node_tests(app/api 5)
add_executable(support_tables manual/support_tables.c)
target_link_libraries(support_tables PRIVATE chip_layer)
add_node_tests(manual 1)
if(NOT EXISTS ${PROJECT_SOURCE_DIR}/node_modules/@seriousme/openapi-schema-validator)
  leave_out("the OpenAPI test: it needs `npm ci`.")
  set_tests_properties(app/api/openapi PROPERTIES DISABLED TRUE)
endif()
find_program(TILESCOPE_SQLITE3 sqlite3)
if(NOT TILESCOPE_SQLITE3)
  leave_out("the crash and backup tests: they need the sqlite3 program.")
  set_tests_properties(app/api/durability PROPERTIES DISABLED TRUE)
endif()
add_node_tests(export 20)
add_node_tests(simulator 10)
if(TILESCOPE_CHROMIUM AND EXISTS ${PROJECT_SOURCE_DIR}/node_modules/playwright-core)
  set(has_browser TRUE)
  add_node_tests(browser 20)
  find_program(TILESCOPE_FIREFOX NAMES firefox-esr firefox)
  # Ubuntu's /usr/bin/firefox starts a snap, which cannot read a profile in /tmp.
  if(NOT TILESCOPE_FIREFOX OR (TILESCOPE_FIREFOX STREQUAL /usr/bin/firefox AND EXISTS /snap/bin/firefox))
    leave_out("the test of whole jobs in two browsers: it needs a Firefox that is not a snap.")
    set_tests_properties(browser/flows PROPERTIES DISABLED TRUE)
  endif()
else()
  leave_out("the browser tests: they need Chromium and `npm ci`.")
endif()

# Nobody deploys a sanitized build.
if(NOT TILESCOPE_SANITIZE)
  find_program(TILESCOPE_NGINX nginx PATHS /usr/sbin)
  find_program(TILESCOPE_OPENSSL openssl)
  find_program(TILESCOPE_DPKG_DEB dpkg-deb)
  if(has_browser AND TILESCOPE_NGINX AND TILESCOPE_OPENSSL AND TILESCOPE_DPKG_DEB)
    add_executable(without_call deploy/without_call.c)
    target_link_libraries(without_call PRIVATE PkgConfig::SECCOMP)
    add_node_tests(deploy 5)
  else()
    leave_out("the deployment tests: they need Chromium, `npm ci`, nginx, openssl and dpkg-deb.")
  endif()
endif()
