# layer(NAME [USES layer...] [LINKS library...]) makes the library NAME_layer of the folder NAME.
# The test `layers` fails if its files include anything but what USES and LINKS allow.
function(layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LINKS")
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.c)
  list(TRANSFORM arg_USES APPEND _layer OUTPUT_VARIABLE used_libraries)
  add_library(${name}_layer STATIC ${sources})
  target_include_directories(${name}_layer PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${name}_layer PUBLIC ${used_libraries} PRIVATE ${arg_LINKS})

  set(visible ${name})
  foreach(used IN LISTS arg_USES)
    get_property(through GLOBAL PROPERTY visible_from_${used})
    list(APPEND visible ${through})
  endforeach()
  set_property(GLOBAL PROPERTY visible_from_${name} ${visible})
  string(JOIN "," allowed ${visible} ${arg_LINKS})
  set_property(GLOBAL APPEND PROPERTY layer_rules "${name}=${allowed}")
endfunction()

layer(base LINKS Threads::Threads)
layer(chip USES base LINKS PkgConfig::INIH)
layer(recipe USES chip)
layer(plan USES recipe)
layer(model USES plan)
layer(codegen USES model)
layer(fit USES model)
layer(simd USES base)
layer(emulate USES plan simd)
layer(reference USES base)
layer(formats USES base LINKS Csv::Csv)
layer(prove USES emulate reference)
layer(store USES base LINKS PkgConfig::SQLITE)
layer(runs USES model emulate reference formats store)
layer(http USES base LINKS PkgConfig::MICROHTTPD)
layer(api USES codegen runs prove formats http LINKS PkgConfig::CJSON)

target_link_libraries(base_layer PUBLIC m)
target_compile_options(reference_layer PRIVATE -O3) # Its loops are written for the vectorizer.
# To catch a use after return, gcc 12 moves locals to frames that are not aligned for AVX-512.
if(TILESCOPE_SANITIZE MATCHES address AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  set_source_files_properties(simd/avx512.c PROPERTIES
                              COMPILE_OPTIONS --param=asan-use-after-return=0)
endif()
set_source_files_properties(base/version.c PROPERTIES
                            COMPILE_DEFINITIONS TILESCOPE_VERSION="${PROJECT_VERSION}")

# The page, the configs and the migrations become the table behind base/asset.h.
file(GLOB_RECURSE assets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/www/*
     ${PROJECT_SOURCE_DIR}/configs/* ${PROJECT_SOURCE_DIR}/db/*)
list(FILTER assets EXCLUDE REGEX "/configs/deploy/")
add_custom_command(
  OUTPUT asset_table.c
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${assets}"
          -DCHART_JS=${TILESCOPE_CHART_JS} -DOUTPUT=asset_table.c
          -P ${CMAKE_CURRENT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${assets} ${TILESCOPE_CHART_JS} cmake/embed.cmake
  COMMENT "Embedding www, configs and db"
  VERBATIM)
target_sources(base_layer PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/asset_table.c)

add_executable(tilescope main.c process.c settings.c token.c)
target_link_libraries(tilescope PRIVATE api_layer Threads::Threads)
set_target_properties(tilescope PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_executable(tilescope-fit fit_main.c)
target_link_libraries(tilescope-fit PRIVATE fit_layer)
set_target_properties(tilescope-fit PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
