scree_layer(world USES soil solid
    PUBLIC_HEADERS world.h
    SOURCES anchoring.cpp collapse.cpp earthworks.cpp hit_queue.cpp loading.cpp solid_step.cpp solid_table.cpp
            solid_world.cpp stroke_runner.cpp world.cpp)
