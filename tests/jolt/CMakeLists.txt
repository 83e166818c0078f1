scree_tests(jolt SOURCES body_test.cpp frame_test.cpp vehicle_test.cpp LINK scree::scene)
