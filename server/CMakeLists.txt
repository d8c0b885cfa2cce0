include(cmake/layer.cmake)
include(cmake/assets.cmake)

layer(core/base LINKS Threads::Threads)
layer(core/tensor USES base)
layer(core/json USES tensor LINKS PkgConfig::CJSON)
layer(core/formats USES tensor LINKS Csv::Csv)
layer(core/chip USES tensor LINKS PkgConfig::INIH)
layer(core/simd USES tensor)
layer(core/reference USES tensor)
layer(core/sandbox USES base LINKS PkgConfig::SECCOMP)

layer(planner/recipe USES chip)
layer(planner/paste USES recipe)
layer(planner/methods USES paste)
layer(planner/plan USES methods)
layer(planner/describe USES plan)
layer(planner/model USES plan)
layer(planner/fit USES model formats)
layer(planner/emulate USES plan simd)
layer(planner/evaluate USES model emulate reference)
layer(planner/prove USES emulate reference sandbox)
layer(planner/codegen USES describe model emulate reference)

layer(simulator/contract USES chip)
layer(simulator/device USES contract simd INCLUDES simulator/include/tilescope/abi)
layer(simulator/check USES device)
layer(simulator/timing USES device model)
layer(simulator/lineage USES device)
layer(simulator/host USES contract INCLUDES simulator/include/tilescope/abi LINKS ${CMAKE_DL_LIBS})
layer(simulator/project USES base LINKS PkgConfig::ARCHIVE)
layer(simulator/build USES contract project sandbox INCLUDES simulator/include/tilescope/abi
      LINKS PkgConfig::NETTLE)
layer(simulator/launch USES check lineage timing host sandbox json LINKS ${CMAKE_DL_LIBS})
layer(simulator/values USES contract project sandbox formats json reference)
layer(simulator/claims USES contract project json)
layer(simulator/engine USES build launch values)
layer(simulator/estimate USES engine fit)
layer(simulator/search USES engine claims)
layer(simulator/sweep USES estimate search)
layer(simulator/proof USES engine prove)

layer(history/store USES describe project LINKS PkgConfig::SQLITE)
layer(history/runs USES store model emulate reference formats)
layer(history/profile USES runs)

layer(app/settings USES chip)
layer(app/http USES base LINKS PkgConfig::MICROHTTPD)
layer(app/service USES settings codegen evaluate proof profile sweep json)
layer(app/api USES service json http)
layer(app/cli USES api)

target_sources(base_layer PRIVATE ${asset_sources})
target_link_libraries(base_layer PUBLIC m)
target_compile_options(reference_layer PRIVATE -O3) # Its loops are written for the vectorizer.
# To catch a use after return, gcc 12 moves locals to frames that are not aligned for AVX-512.
if(TILESCOPE_SANITIZE MATCHES address AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  set_source_files_properties(core/simd/avx512.c PROPERTIES
                              COMPILE_OPTIONS --param=asan-use-after-return=0)
endif()
set_source_files_properties(core/base/version.c PROPERTIES
                            COMPILE_DEFINITIONS TILESCOPE_VERSION="${PROJECT_VERSION}")

add_executable(tilescope app/main.c)
target_link_libraries(tilescope PRIVATE cli_layer Threads::Threads)
add_executable(tilescope-fit app/fit_main.c)
target_link_libraries(tilescope-fit PRIVATE estimate_layer Threads::Threads)
# A kernel calls the device's ts_ functions, which nothing in the programs themselves refers to.
foreach(program tilescope tilescope-fit)
  target_sources(${program} PRIVATE $<TARGET_OBJECTS:device_layer>)
  target_link_options(${program} PRIVATE LINKER:--dynamic-list=${CMAKE_CURRENT_SOURCE_DIR}/cmake/exports.list)
endforeach()
set_target_properties(tilescope tilescope-fit PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
