# Each NAME.c is a fuzz target, with seeds in seeds/NAME and words in dictionaries/NAME.dict. It
# runs as the test fuzz/NAME: under libFuzzer if TILESCOPE_SANITIZE has fuzzer-no-link, which takes
# clang, and otherwise on its seeds alone. A seed named refused* must be refused, and any other
# accepted. `fuzz_NAME FILE` replays one input.
#
# Beyond not crashing, the targets demand that a refusal is whole sentences that blame the input,
# that a reply is strict JSON, that what is accepted survives being printed and read again, and that
# a plan without errors fits UB and covers its output. Inputs have at most 4 KiB. HTTP framing,
# proofs and writes other than import are not fuzzed.
set(TILESCOPE_FUZZ_SECONDS 10 CACHE STRING "How long libFuzzer runs each target")
set(TILESCOPE_FUZZ_SEED 0 CACHE STRING "libFuzzer's seed, or 0 for a new one in each run")

add_library(fuzz_support STATIC support/answer.c support/fuzz.c support/pick.c support/plans.c
                                support/script.c support/scripted_kernel.c support/scripted_launch.c
                                support/service.c support/strict_json.c)
target_include_directories(fuzz_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fuzz_support PUBLIC api_layer PkgConfig::CJSON PkgConfig::SQLITE)
# These are compiled in every build, and so linted.
add_library(fuzz_driver_libfuzzer OBJECT support/libfuzzer.c)
add_library(fuzz_driver_replay OBJECT support/replay.c)
add_library(fuzz_json_mutator OBJECT support/json_mutator.c)
add_library(fuzz_script_mutator OBJECT support/script_mutator.c)
target_link_libraries(fuzz_json_mutator PUBLIC fuzz_support)
target_link_libraries(fuzz_script_mutator PUBLIC fuzz_support)
target_link_libraries(fuzz_driver_libfuzzer PUBLIC fuzz_support)
target_link_libraries(fuzz_driver_replay PUBLIC fuzz_support)
target_link_options(fuzz_driver_libfuzzer INTERFACE -fsanitize=fuzzer)

add_custom_target(fuzzers)
file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  set(seeds ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
  add_executable(fuzz_${name} ${source})
  add_dependencies(fuzzers fuzz_${name})
  if(TILESCOPE_SANITIZE MATCHES fuzzer)
    set(corpus ${CMAKE_CURRENT_BINARY_DIR}/corpus/${name}) # It grows from run to run.
    file(MAKE_DIRECTORY ${corpus})
    target_link_libraries(fuzz_${name} PRIVATE fuzz_driver_libfuzzer)
    add_test(NAME fuzz/${name}
             COMMAND fuzz_${name} ${corpus} ${seeds} -max_total_time=${TILESCOPE_FUZZ_SECONDS}
                     -dict=${CMAKE_CURRENT_SOURCE_DIR}/dictionaries/${name}.dict -max_len=4096
                     -seed=${TILESCOPE_FUZZ_SEED} -timeout=60 -verbosity=0 -print_final_stats=1
                     -artifact_prefix=${CMAKE_CURRENT_BINARY_DIR}/${name}-)
  else()
    target_link_libraries(fuzz_${name} PRIVATE fuzz_driver_replay)
    add_test(NAME fuzz/${name} COMMAND fuzz_${name} ${seeds})
  endif()
  set_tests_properties(fuzz/${name} PROPERTIES LABELS fuzz)
endforeach()
if(TILESCOPE_SANITIZE MATCHES fuzzer)
  foreach(name claims request)
    target_link_libraries(fuzz_${name} PRIVATE fuzz_json_mutator)
  endforeach()
  foreach(name child_answer device)
    target_link_libraries(fuzz_${name} PRIVATE fuzz_script_mutator)
  endforeach()
endif()
