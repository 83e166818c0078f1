scree_layer(scene USES io jolt
    SOURCES autopilot.cpp driver.cpp physics.cpp placement.cpp props.cpp scene.cpp terrain.cpp)
