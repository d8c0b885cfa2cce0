# A wing may use only those before it. The two engines are separate, and so check each other.
set(WINGS core planner simulator history app)
set_property(GLOBAL PROPERTY wings ${WINGS})

# layer(WING/NAME [USES layer...] [INCLUDES folder...] [LINKS library...]) makes the library
# NAME_layer of that folder. The test `layers` fails if its files include anything else.
function(layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;INCLUDES;LINKS")
  get_filename_component(name ${folder} NAME)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  list(TRANSFORM arg_USES APPEND _layer OUTPUT_VARIABLE used_libraries)
  add_library(${name}_layer STATIC ${sources})
  target_include_directories(${name}_layer PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${name}_layer PUBLIC ${used_libraries} PRIVATE ${arg_LINKS})

  set(visible ${folder} ${arg_INCLUDES})
  foreach(used IN LISTS arg_USES)
    get_property(through GLOBAL PROPERTY visible_from_${used})
    list(APPEND visible ${through})
  endforeach()
  list(REMOVE_DUPLICATES visible)
  set_property(GLOBAL PROPERTY visible_from_${name} ${visible})
  string(JOIN "," allowed ${visible} ${arg_LINKS})
  set_property(GLOBAL APPEND PROPERTY layer_rules ${allowed})
  set_property(GLOBAL APPEND PROPERTY layer_libraries ${name}_layer)
endfunction()
