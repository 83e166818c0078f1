scree_tests(vox SOURCES vox_test.cpp LINK scree::io)
