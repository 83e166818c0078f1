# Applies SCREE_SANITIZE and SCREE_FUZZ to every target of the project.
if(SCREE_SANITIZE)
    add_compile_options(-fsanitize=${SCREE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${SCREE_SANITIZE})
    # Jolt's library has no type information to check a virtual call against.
    add_compile_options(-fno-sanitize=vptr)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()
if(SCREE_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()
