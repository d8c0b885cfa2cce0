pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
set(TILESCOPE_REFERENCE_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH
    "CANN's chip files and published figures; the tests that need them skip where it is absent")

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PRIVATE REFERENCE_DATA="${TILESCOPE_REFERENCE_DATA}")
target_link_libraries(test_support PUBLIC api PkgConfig::CMOCKA PkgConfig::SQLITE)

# Each tests/LAYER/NAME_test.c is one cmocka program, run as the test LAYER/NAME.
file(GLOB unit_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.c)
foreach(source IN LISTS unit_tests)
  string(REGEX REPLACE "_test\\.c$" "" name ${source})
  string(REPLACE "/" "_" target test_${name})
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${target})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endforeach()

get_property(layer_rules GLOBAL PROPERTY layer_rules)
add_test(NAME layers COMMAND ${CMAKE_COMMAND} -DSERVER=${PROJECT_SOURCE_DIR}/server
         "-DRULES=${layer_rules}" -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)

# Each tests/FOLDER/NAME.test.js drives the real server, as the test FOLDER/NAME labelled FOLDER.
function(add_node_tests folder)
  file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.test.js)
  set(environment TILESCOPE_BINARY=${PROJECT_BINARY_DIR}/tilescope
                  TILESCOPE_REFERENCE_DATA=${TILESCOPE_REFERENCE_DATA})
  foreach(script IN LISTS scripts)
    string(REGEX REPLACE "\\.test\\.js$" "" name ${script})
    add_test(NAME ${name} COMMAND ${TILESCOPE_NODE} tests/${script}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES LABELS ${folder} ENVIRONMENT "${environment}"
                                            TIMEOUT 300)
  endforeach()
endfunction()

option(TILESCOPE_ALL_TESTS "Fail, rather than leave tests out, when a tool is missing" OFF)
function(leave_out what)
  if(TILESCOPE_ALL_TESTS)
    message(FATAL_ERROR "Cannot run ${what}")
  endif()
  message(NOTICE "Leaving out ${what}")
endfunction()

find_program(TILESCOPE_NODE node)
find_program(TILESCOPE_CHROMIUM NAMES chromium chromium-browser google-chrome)
set(node_version 0)
if(TILESCOPE_NODE)
  execute_process(COMMAND ${TILESCOPE_NODE} -p process.versions.node OUTPUT_VARIABLE node_version
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()

if(NOT node_version VERSION_GREATER_EQUAL 18.18)
  leave_out("the API and browser tests: they need Node.js 18.18 or later.")
  return()
endif()
add_node_tests(api)
if(TILESCOPE_CHROMIUM AND EXISTS ${PROJECT_SOURCE_DIR}/node_modules/playwright-core)
  add_node_tests(browser)
else()
  leave_out("the browser tests: they need Chromium and `npm ci`.")
endif()
