scree_layer(world USES planet soil solid
    PUBLIC_HEADERS world.h
    SOURCES anchoring.cpp collapse.cpp earthworks.cpp globe.cpp globe_cache.cpp globe_rays.cpp hit_queue.cpp
            loading.cpp solid_step.cpp solid_table.cpp solid_world.cpp stroke_runner.cpp tract.cpp world.cpp)
