scree_tests(descriptions
    SOURCES description_test.cpp json_test.cpp scene_file_test.cpp solid_file_test.cpp vehicle_model_test.cpp
    LINK scree::io)
