scree_tests(stream
    SOURCES bad_stream_test.cpp coding_test.cpp geometry_test.cpp stream_test.cpp
    LINK scree::world)
scree_tests(scene_stream SOURCES scene_stream_test.cpp LINK scree::scene)
