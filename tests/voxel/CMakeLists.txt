scree_tests(voxel SOURCES grid_test.cpp making_test.cpp breaking_test.cpp LINK scree::voxel scree::field scree::world)
target_include_directories(voxel_tests PRIVATE ${PROJECT_SOURCE_DIR}/bench)
