target_sources(scree_scene PRIVATE
    record_writer.cpp recorder.cpp recording.cpp records.cpp replay.cpp scene_input.cpp waypoints.cpp)
