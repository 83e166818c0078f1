scree_tests(render SOURCES models_test.cpp renderer_test.cpp screenshot_test.cpp LINK scree::render)
