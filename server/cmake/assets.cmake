# Makes the tables behind core/base/asset.h, and lists their sources in `asset_sources`.
set(scripts ${CMAKE_CURRENT_LIST_DIR})
set(asset_sources "")

function(embed table root files vendor)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${table}.c)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DTABLE=${table} -DROOT=${root} "-DFILES=${files}"
            "-DVENDOR=${vendor}" -DOUTPUT=${output} -P ${scripts}/embed.cmake
    DEPENDS ${files} ${vendor} ${scripts}/embed.cmake
    COMMENT "Embedding ${table}"
    VERBATIM)
  set(asset_sources ${asset_sources} ${output} PARENT_SCOPE)
endfunction()

# Joins a library's files into one that the dashboard loads. The arguments after the name are those.
set(vendor "")
function(join_vendor_files name)
  set(joined "")
  foreach(file IN LISTS ARGN)
    file(READ ${file} text)
    string(APPEND joined "${text}\n")
  endforeach()
  set(output ${CMAKE_CURRENT_BINARY_DIR}/vendor/${name})
  file(WRITE ${output}.new "${joined}")
  configure_file(${output}.new ${output} COPYONLY) # This leaves an unchanged file's time alone.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(vendor ${vendor} ${output} PARENT_SCOPE)
endfunction()

if(TILESCOPE_CODEMIRROR)
  set(editor_scripts lib/codemirror.js mode/clike/clike.js mode/python/python.js
                     addon/edit/matchbrackets.js addon/comment/comment.js)
  list(TRANSFORM editor_scripts PREPEND ${TILESCOPE_CODEMIRROR}/)
  set(editor_style ${TILESCOPE_CODEMIRROR}/lib/codemirror.css)
else()
  message(WARNING "CodeMirror 5 was not found, so the dashboard will show no operator's code. "
                  "Install libjs-codemirror, or name its folder with -DTILESCOPE_CODEMIRROR.")
endif()
join_vendor_files(chart.js ${TILESCOPE_CHART_JS})
join_vendor_files(codemirror.js ${editor_scripts})
join_vendor_files(codemirror.css ${editor_style})

file(GLOB_RECURSE files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/www/*
     ${PROJECT_SOURCE_DIR}/configs/* ${PROJECT_SOURCE_DIR}/db/* planner/codegen/templates/*
     simulator/include/* simulator/contract/api_names.txt simulator/values/python/*.py)
embed(project_assets ${PROJECT_SOURCE_DIR} "${files}" "${vendor}")

find_program(GETTEXT_MSGFMT msgfmt REQUIRED DOC "One of gettext's tools, which must be on the PATH")
file(GLOB_RECURSE files CONFIGURE_DEPENDS *.c *.h *.po)
set(catalogues en.mo en@marked.mo zh.mo zh@marked.mo)
list(TRANSFORM catalogues PREPEND ${CMAKE_CURRENT_BINARY_DIR}/)
add_custom_command(
  OUTPUT ${catalogues}
  COMMAND sh ${scripts}/messages.sh compile ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS ${files} ${scripts}/messages.sh
  COMMENT "Checking the translations"
  VERBATIM)
embed(message_assets ${CMAKE_CURRENT_BINARY_DIR} "${catalogues}" "")
