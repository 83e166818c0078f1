target_sources(scree_world PRIVATE
    definition.cpp envelope.cpp ground_image.cpp history.cpp news.cpp palette.cpp region_reading.cpp
    region_writing.cpp solids_image.cpp stored_books.cpp stored_hits.cpp stored_pages.cpp stored_slots.cpp
    stored_solid.cpp world_hash.cpp)
