#include "io/meshes/import.h"

#include "core/fail.h"
#include "io/files.h"
#include "io/maps/words.h"
#include "io/meshes/sidecar_files.h"

#include <scree/mesh_file.h>

#include <assimp/MemoryIOWrapper.h>

#include <map>

namespace scree::meshes {
namespace {

namespace fs = std::filesystem;

/// Gives Assimp the vetted bytes, and the sidecars as Scree finds them.
class Files final : public Assimp::IOSystem {
public:
    Files(fs::path folder, const std::string& name, std::string bytes) : folder_(std::move(folder)) {
        contents_[name] = std::move(bytes);
    }

    bool Exists(const char* name) const override {
        return contents_.contains(name) || readable_size(find_sidecar(folder_, name)).has_value();
    }
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        if (!contents_.contains(name)) {
            const fs::path file = find_sidecar(folder_, name);
            auto bytes = lower_case(name).ends_with(".mtl") ? read_text(file, max_file_bytes)
                                                            : read_bytes(file, max_file_bytes);
            if (!bytes)
                return nullptr;
            contents_[name] = std::move(*bytes);
        }
        const std::string& bytes = contents_[name];
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    }
    void Close(Assimp::IOStream* stream) override { delete stream; }

private:
    fs::path folder_;
    std::map<std::string, std::string> contents_;
};

enum class Format : std::uint8_t { obj, text_stl, binary_stl, ply, gltf, glb };

Format format_of(std::string_view extension, std::string_view bytes) {
    if (extension == ".obj")
        return Format::obj;
    if (extension == ".stl")
        return is_binary_stl(bytes) ? Format::binary_stl : Format::text_stl;
    if (extension == ".ply")
        return Format::ply;
    return bytes.starts_with("glTF") ? Format::glb : Format::gltf;
}

Result<Vetted> vet(Format format, std::string bytes, const fs::path& folder) {
    if (bytes.empty())
        return fail(ErrorCode::bad_format, "is empty");
    switch (format) {
    case Format::obj: return vet_obj(to_utf8(std::move(bytes)), folder);
    case Format::text_stl: return vet_text_stl(to_utf8(std::move(bytes)));
    case Format::binary_stl: return vet_binary_stl(std::move(bytes));
    case Format::ply: return vet_ply(to_utf8(std::move(bytes)));
    case Format::gltf: return vet_gltf(to_utf8(std::move(bytes)));
    default: return vet_glb(std::move(bytes));
    }
}

} // namespace

Result<Import> import_scene(const fs::path& file) {
    const auto size = readable_size(file);
    SCREE_TRY(size);
    if (!is_mesh_file(file))
        return fail(ErrorCode::bad_format, "{}: a mesh must be an .obj, .stl, .ply, .gltf or .glb file",
                    display(file));
    const std::string extension = lower_case(display(file.extension()));
    if (const auto fits = vet_size(file, extension, *size); !fits)
        return fail_in(display(file), fits.error());
    auto bytes = read_bytes(file, max_file_bytes);
    SCREE_TRY(bytes);
    const Format format = format_of(extension, *bytes);
    auto vetted = vet(format, std::move(*bytes), file.parent_path());
    if (!vetted)
        return fail_in(display(file), vetted.error());
    if (vetted->triangles == 0)
        return fail(ErrorCode::bad_format, "{}: is empty: it has no triangles", display(file));

    constexpr std::array extensions{"obj", "stl", "stl", "ply", "gltf", "glb"};
    const std::string name = fmt::format("scree-model.{}", extensions[static_cast<int>(format)]);
    const auto importer = std::make_shared<Assimp::Importer>();
    importer->SetIOHandler(new Files(file.parent_path(), name, std::move(vetted->bytes)));
    const aiScene* scene = importer->ReadFile(name, 0);
    if (scene == nullptr || scene->mRootNode == nullptr)
        return fail(ErrorCode::bad_format, "{}: cannot be read: {}", display(file),
                    importer->GetErrorString());
    return Import{importer, scene, std::move(*vetted), format == Format::gltf || format == Format::glb};
}

} // namespace scree::meshes
