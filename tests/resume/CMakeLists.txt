scree_tests(resume SOURCES adapter_test.cpp built_in_test.cpp damage_test.cpp every_step_test.cpp
    LINK scree::scene)
