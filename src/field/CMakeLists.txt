scree_layer(field USES solid
    PUBLIC_HEADERS field.h radial.h
    SOURCES bounds.cpp cell_cases.cpp cell_search.cpp chunk.cpp chunk_grid.cpp edge_vertices.cpp evaluator.cpp
            faces.cpp field.cpp field_matter.cpp field_queries.cpp kernels.cpp matter_edit.cpp
            matter_extract.cpp matter_rays.cpp mesher.cpp plain_polygonizer.cpp polygonize.cpp program.cpp
            region.cpp reshape.cpp sampler.cpp shape_nodes.cpp survey.cpp triangle_tree.cpp
            matter_storage.cpp stored_chunks.cpp
            radial/interior.cpp radial/panel.cpp radial/radial_matter.cpp radial/radial_storage.cpp
            radial/recast.cpp radial/sounding.cpp)
scree_use_highway(scree_field)
