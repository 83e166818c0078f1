scree_tests(jolt
    SOURCES bekker_vehicle_test.cpp body_feed_test.cpp body_test.cpp cave_test.cpp demolition_test.cpp
            dozer_test.cpp frame_test.cpp planet_test.cpp rover_test.cpp solid_body_test.cpp vehicle_test.cpp
    LINK scree::scene)
