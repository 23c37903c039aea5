# Run at build time: writes OUTPUT with the text of SOURCES, named relative to ROOT, and the hash of OBJECTS.
set(text "#include \"experiments/modules/build.hpp\"\n\nconst ecbench::build::Named ecbench::build::sources[]{\n")
foreach(source ${SOURCES})
  file(READ ${ROOT}/${source} content)
  string(APPEND text "{\"${source}\", R\"embedded(${content})embedded\"},\n")
endforeach()

set(hashes "")
foreach(object ${OBJECTS})
  file(SHA256 ${object} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 hash "${hashes}")
file(WRITE ${OUTPUT} "${text}{}};\n\nconst char* const ecbench::build::code_hash = \"${hash}\";\n")
