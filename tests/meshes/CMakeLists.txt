find_package(JPEG REQUIRED)

scree_tests(meshes SOURCES hits_file_test.cpp mesh_file_test.cpp LINK scree::io JPEG::JPEG)
