# cmake -DCONTENT=folder -DOUTPUT=file -P embed_content.cmake
# Writes an initializer of a BuiltIn for each KINDs/NAME.json in the folder.

file(GLOB files RELATIVE ${CONTENT} ${CONTENT}/*/*.json)
set(text "")
foreach(file ${files})
    string(REGEX REPLACE "^(.*)s/(.*)\\.json$" "\"\\1\", \"\\2\"" kind_and_name ${file})
    file(READ ${CONTENT}/${file} json)
    string(APPEND text "{${kind_and_name}, R\"json(${json})json\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${text}")
