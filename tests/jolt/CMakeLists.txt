scree_tests(jolt SOURCES bekker_vehicle_test.cpp body_test.cpp frame_test.cpp vehicle_test.cpp LINK scree::scene)
target_sources(jolt_tests PRIVATE dozer_test.cpp rover_test.cpp)
target_sources(jolt_tests PRIVATE body_feed_test.cpp)
