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
endforeach()

get_property(layer_rules GLOBAL PROPERTY layer_rules)
add_test(NAME layers COMMAND ${CMAKE_COMMAND} -DSERVER=${PROJECT_SOURCE_DIR}/server
         "-DRULES=${layer_rules}" -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)
