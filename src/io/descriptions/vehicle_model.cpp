// Telling a model's wheels from its body. Names say which meshes may be wheels, and geometry does the rest.
#include "io/descriptions/vehicle_model.h"

#include "core/fail.h"
#include "io/files.h"
#include "io/maps/words.h"

namespace scree {
namespace {

/// Meshes that belong together.
struct Group {
    std::string name{};
    std::vector<ModelPart> parts{};
    Box bounds{};

    DVec3 center() const { return (bounds.min + bounds.max) / 2; }
    DVec3 size() const { return bounds.max - bounds.min; }
    double radius() const { return size().y / 2; }

    void absorb(Group other) {
        bounds = parts.empty() ? other.bounds : merged(bounds, other.bounds);
        std::ranges::move(other.parts, std::back_inserter(parts));
    }
};

Box bounds_of(const Mesh& mesh) {
    const auto point = [&](std::uint32_t index) {
        const DVec3 position = to_double(mesh.vertices[index].position);
        return Box{position, position};
    };
    Box bounds = point(mesh.indices.front());
    for (const std::uint32_t index : mesh.indices)
        bounds = merged(bounds, point(index));
    return bounds;
}

bool mentions(std::string_view name, std::initializer_list<std::string_view> words) {
    const std::string lower = lower_case(name);
    return std::ranges::any_of(words, [&](auto word) { return lower.find(word) != std::string::npos; });
}

/// Nodes above every mesh name the whole model, as "six-wheeler" might, and not a part of it.
void drop_common_nodes(std::vector<ModelMesh>& meshes) {
    const auto shares_first = [&](const ModelMesh& mesh) {
        return mesh.nodes.size() > 1 && mesh.nodes[0] == meshes[0].nodes[0];
    };
    while (!meshes.empty() && std::ranges::all_of(meshes, shares_first))
        for (ModelMesh& mesh : meshes)
            mesh.nodes.erase(mesh.nodes.begin());
}

bool named_as_wheel(const ModelMesh& mesh) {
    bool wheel = false;
    for (const std::string& name : mesh.nodes) {
        if (mentions(name, {"spare"}))
            return false;
        // A wheel may hang from a steering knuckle, so the innermost name decides.
        if (mentions(name, {"steering", "arch", "well", "house", "fender", "flywheel", "entire"}))
            wheel = false;
        else if (mentions(name, {"wheel", "tire", "tyre"}))
            wheel = true;
    }
    return wheel;
}

/// The horizontal axis that the model faces along: glTF's +Z, unless the wheels' names say otherwise.
Vec3 facing(const std::vector<ModelMesh>& meshes) {
    DVec3 sum;
    DVec3 signed_sum;
    double count = 0;
    double signed_count = 0;
    for (const ModelMesh& mesh : meshes) {
        if (!named_as_wheel(mesh))
            continue;
        double end = 0;
        for (const std::string& name : mesh.nodes)
            end += int{mentions(name, {"front"})} - int{mentions(name, {"rear", "back"})};
        const Box bounds = bounds_of(mesh.part.mesh);
        sum = sum + bounds.min + bounds.max;
        signed_sum = signed_sum + (bounds.min + bounds.max) * end;
        count += 1;
        signed_count += end;
    }
    const DVec3 forward = signed_sum * count - sum * signed_count;
    if (std::abs(forward.x) > std::abs(forward.z))
        return {forward.x > 0 ? 1.0f : -1.0f, 0, 0};
    return {0, 0, forward.z < 0 ? -1.0f : 1.0f};
}

void turn_and_scale(Mesh& mesh, Vec3 forward, float scale) {
    const Vec3 left = cross(Vec3{0, 1, 0}, forward);
    const auto turned = [&](Vec3 v) { return Vec3{dot(v, left), v.y, dot(v, forward)}; };
    for (Vertex& vertex : mesh.vertices) {
        vertex.position = turned(vertex.position) * scale;
        vertex.normal = turned(vertex.normal);
    }
}

/// Whether `piece` is a rim, a nut or a twin tyre of `wheel`.
bool belongs_to(const Group& piece, const Group& wheel) {
    const DVec3 apart = piece.center() - wheel.center();
    return length(DVec3{0, apart.y, apart.z}) < wheel.radius() && std::abs(apart.x) < 1.5 * wheel.size().x;
}

/// Gathers pieces round the largest ones. What is not round, or does not reach the ground, joins `body`.
std::vector<Group> gather_wheels(std::vector<Group> pieces, Group& body) {
    std::ranges::stable_sort(pieces, std::greater(), &Group::radius);
    double ground = std::numeric_limits<double>::infinity();
    for (const Group& piece : pieces)
        ground = std::min(ground, piece.bounds.min.y);
    std::vector<Group> wheels;
    for (Group& piece : pieces) {
        const auto owner = std::ranges::find_if(wheels, [&](const Group& w) { return belongs_to(piece, w); });
        const bool round = std::abs(piece.size().z - piece.size().y) < piece.radius() / 2;
        if (owner != wheels.end())
            owner->absorb(std::move(piece));
        else if (round && piece.bounds.min.y < ground + piece.radius())
            wheels.push_back(std::move(piece));
        else
            body.absorb(std::move(piece));
    }
    return wheels;
}

/// Orders the wheels front to back, and left before right.
Result<> pair_into_axles(std::vector<Group>& wheels) {
    std::ranges::stable_sort(wheels, std::greater(), [](const Group& wheel) { return wheel.center().z; });
    for (std::size_t i = 0; i < wheels.size(); i += 2) {
        if (i + 1 == wheels.size() || wheels[i].center().z - wheels[i + 1].center().z > wheels[i].radius())
            return fail(ErrorCode::bad_format, "the wheel {:?} has no partner on the other side",
                        wheels[i].name);
        if (wheels[i].center().x < wheels[i + 1].center().x)
            std::swap(wheels[i], wheels[i + 1]);
    }
    if (wheels.size() < 4 || wheels.size() / 2 > VehicleDef::max_axles)
        return fail(ErrorCode::bad_format,
                    "has {} wheels that are round as seen along X and reach the ground, and needs 4 to {}: "
                    "each wheel must be a node of its own, and the model must face +Z with +Y up",
                    wheels.size(), 2 * VehicleDef::max_axles);
    return {};
}

std::vector<ModelPart> relative_to(DVec3 origin, std::vector<ModelPart> parts) {
    for (ModelPart& part : parts)
        for (Vertex& vertex : part.mesh.vertices)
            vertex.position = vertex.position - to_float(origin);
    return parts;
}

Result<VehicleModel> assemble(ModelFile file, float scale) {
    drop_common_nodes(file.meshes);
    const Vec3 forward = facing(file.meshes);
    Group body;
    std::vector<Group> pieces;
    for (ModelMesh& mesh : file.meshes) {
        turn_and_scale(mesh.part.mesh, forward, scale);
        Group piece{.name = mesh.nodes.back(), .bounds = bounds_of(mesh.part.mesh)};
        piece.parts.push_back(std::move(mesh.part));
        if (named_as_wheel(mesh))
            pieces.push_back(std::move(piece));
        else
            body.absorb(std::move(piece));
    }
    if (pieces.empty())
        return fail(ErrorCode::bad_format,
                    R"(has no wheels: no node has "wheel", "tire" or "tyre" in its name)");
    std::vector<Group> wheels = gather_wheels(std::move(pieces), body);
    SCREE_TRY(pair_into_axles(wheels));
    if (body.parts.empty())
        return fail(ErrorCode::bad_format, "has wheels but no body");

    DVec3 origin{(wheels[0].center().x + wheels[1].center().x) / 2, wheels[0].bounds.min.y, body.center().z};
    for (const Group& wheel : wheels)
        origin.y = std::min(origin.y, wheel.bounds.min.y);
    VehicleModel model{.body = relative_to(origin, std::move(body.parts)),
                       .textures = std::move(file.textures),
                       .warnings = std::move(file.warnings)};
    for (Group& wheel : wheels)
        model.wheels.push_back({relative_to(wheel.center(), std::move(wheel.parts)),
                                to_float(wheel.center() - origin),
                                {static_cast<float>(wheel.radius()), static_cast<float>(wheel.size().x)}});
    return model;
}

Result<VehicleModel> load(const Appearance& appearance, bool textures) {
    SCREE_TRY(readable_size(appearance.model));
    const std::string extension = lower_case(display(appearance.model.extension()));
    if (extension != ".glb" && extension != ".gltf")
        return fail(ErrorCode::bad_format, "{}: a model must be a .glb or .gltf file",
                    display(appearance.model));
    auto file = read_model(appearance.model, {.textures = textures, .flat_normals = true});
    SCREE_TRY(file);
    auto model = assemble(std::move(*file), appearance.model_scale);
    if (!model)
        return fail_in(display(appearance.model), model.error());
    return model;
}

} // namespace

Result<VehicleModel> read_vehicle_model(const Appearance& appearance) {
    return load(appearance, true);
}

Result<> fit_to_model(VehicleDef& vehicle) {
    const auto model = load(vehicle.appearance, false);
    SCREE_TRY(model);
    const std::vector<AxleDef> old = vehicle.axles.empty() ? VehicleDef().axles : vehicle.axles;
    std::vector<AxleDef>& axles = vehicle.axles;
    axles.resize(model->wheels.size() / 2);
    for (std::size_t i = 0; i < axles.size(); ++i) {
        const ModelWheel& left = model->wheels[2 * i];
        const ModelWheel& right = model->wheels[2 * i + 1];
        axles[i] = i + 1 < std::min(axles.size(), old.size()) ? old[i] : old.back();
        axles[i].position = (left.center.z + right.center.z) / 2;
        axles[i].track = left.center.x - right.center.x;
        axles[i].wheel = left.size;
    }

    Box box = bounds_of(model->body.front().mesh);
    for (const ModelPart& part : model->body)
        box = merged(box, bounds_of(part.mesh));
    ChassisDef& chassis = vehicle.chassis;
    Vec3& balance = chassis.center_of_mass;
    const float up = balance.y / (chassis.clearance + chassis.size.y);
    const float forward = (balance.z - old.back().position) / (old.front().position - old.back().position);
    // Mud flaps and exhausts hang low, and a box that reached down to them would drag.
    chassis.clearance = std::max(static_cast<float>(box.min.y), axles.front().wheel.radius / 2);
    box.min.y = chassis.clearance;
    chassis.size = to_float(box.max - box.min);
    balance = {0, up * static_cast<float>(box.max.y),
               axles.back().position + forward * (axles.front().position - axles.back().position)};
    return {};
}

} // namespace scree
