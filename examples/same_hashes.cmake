# Runs PROGRAM, whose host and peer each print a hash, and fails unless they are equal.
execute_process(COMMAND ${PROGRAM} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
if(NOT output MATCHES "peer: ([0-9a-f]+)\nhost: ([0-9a-f]+)" OR NOT CMAKE_MATCH_1 STREQUAL CMAKE_MATCH_2)
    message(FATAL_ERROR "The hashes differ:\n${output}")
endif()
