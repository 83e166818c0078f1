find_package(Python3 3.9 COMPONENTS Interpreter)
if(Python3_FOUND)
    add_test(NAME docs.snippets
        COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/snippets_test.py ${PROJECT_SOURCE_DIR})
endif()
