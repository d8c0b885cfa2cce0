include(cmake/layer.cmake)
include(cmake/assets.cmake)

# Errors and messages, text and its encodings, the thread pool, the memory budget, embedded files.
layer(core/base LINKS Threads::Threads)
# Types, values, shapes, broadcasting and generated data.
layer(core/tensor USES base)
# Reading and writing JSON. cJSON stays inside it.
layer(core/json USES tensor LINKS PkgConfig::CJSON)
# Tensor files, CSV and tar.
layer(core/formats USES tensor LINKS Csv::Csv)
# Chip files, the catalogue, the list of instructions, and every fact about a family.
layer(core/chip USES tensor LINKS PkgConfig::INIH)
# What each instruction does to a run of elements: a portable definition, and vector code.
layer(core/simd USES tensor)
# Exact answers. It shares no arithmetic with simd, so the two cannot share a bug.
layer(core/reference USES tensor)
# Starts every child process, and confines the compiler and operators.
layer(core/sandbox USES base LINKS PkgConfig::SECCOMP)

# A Program: typed instructions over buffers. It checks them, and lowers them for a chip.
layer(planner/recipe USES chip)
# The reader of a recipe's C++ text.
layer(planner/paste USES recipe)
# The built-in recipes, and the choice among them.
layer(planner/methods USES paste)
# Schemes, the UB budget, and the checker of plans.
layer(planner/plan USES methods)
# The typed description of a kernel. A request is read into one, and the database stores it.
layer(planner/describe USES plan)
# The time estimate, and the choices that rest on it.
layer(planner/model USES plan)
# Fitting the estimate's constants.
layer(planner/fit USES model formats)
# Running a plan tile by tile.
layer(planner/emulate USES plan simd)
# Setting a plan's output against the exact answer.
layer(planner/evaluate USES model emulate reference)
# The exhaustive search, the SMT-LIB translation and Z3.
layer(planner/prove USES emulate reference sandbox)
# An exported operator's files, from templates. kind.h says what each kind of export provides.
layer(planner/codegen USES describe model emulate reference)

# What the simulator's parts share: a signature, a case, findings.
layer(simulator/contract USES chip)
# The chip. It carries out instructions and emits events, and judges nothing. Operators reach it
# through the Ascend C headers in simulator/include, which are the only C++.
layer(simulator/device USES contract simd INCLUDES simulator/include/tilescope/abi)
# One file for each checker. They listen to the events, as do the next three libraries.
layer(simulator/check USES device)
# Replays the events on each core's pipes, with the planner's constants.
layer(simulator/timing USES device model)
# Follows each value from the inputs to the output.
layer(simulator/lineage USES device)
# Notes where a launch went in GM and in UB, for pictures.
layer(simulator/footprint USES check)
# Runs an operator's definition, inference and tiling function.
layer(simulator/host USES contract INCLUDES simulator/include/tilescope/abi LINKS ${CMAKE_DL_LIBS})
# Finds an operator's sources.
layer(simulator/project USES base LINKS PkgConfig::ARCHIVE)
# Compiles them into a cache.
layer(simulator/build USES contract project sandbox INCLUDES simulator/include/tilescope/abi
      LINKS PkgConfig::NETTLE)
# The child process that loads an operator, and the reader of its answer. The child is this program,
# started afresh and confined. It answers requests until it crashes or its session ends. Tensors
# lie in a memory file that both processes map.
layer(simulator/launch USES footprint lineage timing host sandbox json LINKS ${CMAKE_DL_LIBS})
# Right values, from a known operator or from NumPy, and the comparison with them.
layer(simulator/values USES contract project sandbox formats json reference)
# Reads tilescope.json and msOpST's case files.
layer(simulator/claims USES contract project json)
# One launch, stage by stage, and its report. A session keeps builds and processes between launches.
layer(simulator/engine USES build launch values)
# Turns a replay into an estimated time and advice.
layer(simulator/estimate USES engine fit)
# The check: which cases to try, which failures are errors, and the smallest case of each. state.h
# explains its terms.
layer(simulator/search USES engine claims)
# One case at each core count, and what the points say together.
layer(simulator/sweep USES estimate search)
# Sorts an operator's output elements into paths, and gives each to the prover.
layer(simulator/proof USES engine prove)

# Migrations and all SQL.
layer(history/store USES describe project LINKS PkgConfig::SQLITE)
# The queue of runs, and what is worked out from stored runs.
layer(history/runs USES store model emulate reference formats)
# Importing msprof's files.
layer(history/profile USES runs)

# Flags, variables and the config file.
layer(app/settings USES chip)
# Transport, access, limits, the lanes of slow requests, and static files.
layer(app/http USES base LINKS PkgConfig::MICROHTTPD)
# The long-lived state, and the functions that the API and the command line share.
layer(app/service USES settings codegen evaluate proof profile sweep json)
# Reads HTTP requests, and writes their replies.
layer(app/api USES service json http)
# Reads commands, and prints their reports.
layer(app/cli USES api)

target_sources(base_layer PRIVATE ${asset_sources})
target_link_libraries(base_layer PUBLIC m)
target_compile_options(reference_layer PRIVATE -O3) # Its loops are written for the vectorizer.
# To catch a use after return, gcc 12 moves locals to frames that are not aligned for AVX-512.
if(TILESCOPE_SANITIZE MATCHES address AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  set_source_files_properties(core/simd/avx512.c PROPERTIES
                              COMPILE_OPTIONS --param=asan-use-after-return=0)
endif()
# Paths through these thousands of loops would not guide a fuzzer, and are slow to instrument.
if(TILESCOPE_SANITIZE MATCHES fuzzer)
  set_property(SOURCE core/simd/baseline.c core/simd/avx2.c core/simd/avx512.c APPEND
               PROPERTY COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link,undefined)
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
