target_sources(scree_world PRIVATE
    drift_watch.cpp imprint_input.cpp inbox.cpp input.cpp lane_coder.cpp outbox.cpp packet.cpp range_coder.cpp
    receiver.cpp sender.cpp step_budget.cpp step_model.cpp step_reader.cpp step_writer.cpp stored_calls.cpp
    track_table.cpp)
