target_sources(scree_jolt PRIVATE adapter_record.cpp body_record.cpp contact_cache.cpp drivetrain.cpp
               exact_state.cpp jolt_snapshot.cpp recorder.cpp solid_memory.cpp)
