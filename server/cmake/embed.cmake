# Writes OUTPUT, the C source of the AssetTable named TABLE. It holds FILES, each named by its path
# below ROOT, and the files of VENDOR, which go in www/vendor.
set(names "")
foreach(file IN LISTS VENDOR)
  get_filename_component(name ${file} NAME)
  list(APPEND names www/vendor/${name})
  set(source_www/vendor/${name} ${file})
endforeach()
foreach(file IN LISTS FILES)
  file(RELATIVE_PATH name ${ROOT} ${file})
  if(NOT name MATCHES "(^|/)\\.|~$|\\.d\\.ts$")
    list(APPEND names ${name})
    set(source_${name} ${file})
  endif()
endforeach()
list(SORT names)

# The assembler reads the files, which is much quicker than compiling them as arrays.
set(arrays "")
set(rows "")
set(index 0)
foreach(name IN LISTS names)
  set(source source_${name})
  get_filename_component(path ${${source}} REALPATH)
  file(SIZE ${path} size)
  set(symbol ${TABLE}_${index})
  string(APPEND arrays "extern const char ${symbol}[] __attribute__((visibility(\"hidden\")));\n"
         "EMBED(${symbol}, \"${path}\");\n")
  string(APPEND rows "    {\"${name}\", ${symbol}, ${size}},\n")
  math(EXPR index "${index} + 1")
endforeach()

file(WRITE ${OUTPUT} [[
#include "core/base/asset.h"
#define EMBED(symbol, path) \
    __asm__(".pushsection .rodata\n" #symbol ": .incbin " #path "\n.byte 0\n.popsection")
]] "${arrays}static const Asset assets[] = {\n${rows}};\n"
     "const AssetTable ${TABLE} = {assets, ${index}};\n")
