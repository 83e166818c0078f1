# What `cmake --install` and CPack ship. It works wherever it is moved.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/scree)

# The readers and the adapter are components, so that a project without them needs none of their packages.
set(parts world)
foreach(layer ${layers})
    set(part world)
    if(layer MATCHES "^(io|jolt)$")
        set(part ${layer})
        list(APPEND parts ${part})
    endif()
    install(TARGETS scree_${layer} EXPORT ${part} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}
            PUBLIC_HEADER DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/scree)
endforeach()

# The program and the shared library take along the libraries that are not the system's, and find them by a
# relative path. They are built with it, or CMake would pad the path with entries that mean the current folder.
set(rpath BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON INSTALL_RPATH)
set(own_libraries ${CMAKE_INSTALL_LIBDIR}/scree)
file(RELATIVE_PATH from_programs /${CMAKE_INSTALL_BINDIR} /${own_libraries})
set(origin $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
if(SCREE_BUNDLE)
    set(bundle RUNTIME_DEPENDENCY_SET bundled)
endif()
set_target_properties(scree_c_shared PROPERTIES EXPORT_NAME c_shared ${rpath} ${origin}/scree)
install(TARGETS scree_c_shared EXPORT world ${bundle} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(SCREE_PROGRAM)
    set_target_properties(scree PROPERTIES ${rpath} ${origin}/${from_programs})
    install(TARGETS scree ${bundle})
endif()
if(SCREE_BUNDLE)
    install(CODE "if(POLICY CMP0207)\n cmake_policy(SET CMP0207 NEW)\n endif()")
    install(RUNTIME_DEPENDENCY_SET bundled PRE_EXCLUDE_REGEXES "^(api|ext)-ms-"
            POST_EXCLUDE_REGEXES "^(/usr)?/lib" "[Ss]ystem32" LIBRARY DESTINATION ${own_libraries})
endif()

foreach(part ${parts})
    install(EXPORT ${part} NAMESPACE scree:: FILE scree-${part}-targets.cmake DESTINATION ${package_folder})
endforeach()
write_basic_package_version_file(scree-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/scree-config.cmake cmake/jolt.cmake ${PROJECT_BINARY_DIR}/scree-config-version.cmake
        DESTINATION ${package_folder})

# The built-in content is compiled in. These copies are to read and to start from.
if(SCREE_READERS)
    install(DIRECTORY content/ DESTINATION ${CMAKE_INSTALL_DATADIR}/scree)
    install(DIRECTORY schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/scree PATTERN source EXCLUDE)
endif()
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
    endif()
    set(CPACK_SOURCE_GENERATOR "")
    include(CPack)
endif()
