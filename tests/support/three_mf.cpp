#include "support/three_mf.hpp"

#include <Model/COM/NMR_DLLInterfaces.h>

#include <memory>
#include <stdexcept>

namespace relievo::test {
namespace {

using namespace NMR;

void require(bool sound, const char* what) {
    if (!sound) {
        throw std::runtime_error(what);
    }
}

/// What `make` puts into its last argument.
auto made(auto make, auto... arguments) {
    PLib3MFBase* object = nullptr;
    require(make(arguments..., &object) == 0, "lib3mf failed");
    return std::unique_ptr<PLib3MFBase, decltype(&lib3mf_release)>(object, lib3mf_release);
}

bool next(PLib3MFBase* iterator) {
    BOOL more = 0;
    lib3mf_resourceiterator_movenext(iterator, &more);
    return more != 0;
}

Solid solid_of(PLib3MFBase* mesh) {
    DWORD count = 0;
    Solid solid;
    lib3mf_meshobject_getvertexcount(mesh, &count);
    solid.vertices.resize(count);
    lib3mf_meshobject_getvertices(mesh, reinterpret_cast<MODELMESHVERTEX*>(solid.vertices.data()), count,
                                  nullptr);
    lib3mf_meshobject_gettrianglecount(mesh, &count);
    solid.corners.resize(3 * std::size_t{count});
    lib3mf_meshobject_gettriangleindices(mesh, reinterpret_cast<MODELMESHTRIANGLE*>(solid.corners.data()),
                                         count, nullptr);
    return solid;
}

} // namespace

std::vector<ThreeMfPart> read_3mf(const std::string& file) {
    const auto model = made(lib3mf_createmodel);
    const auto reader = made(lib3mf_model_queryreader, model.get(), "3mf");
    lib3mf_reader_setstrictmodeactive(reader.get(), 1);
    require(lib3mf_reader_readfromfileutf8(reader.get(), file.c_str()) == 0, "lib3mf cannot read it");
    DWORD warnings = 0;
    DWORD unit = 0;
    lib3mf_reader_getwarningcount(reader.get(), &warnings);
    lib3mf_model_getunit(model.get(), &unit);
    require(warnings == 0 && unit == MODELUNIT_MILLIMETER, "lib3mf warns, or finds another unit");

    const auto groups = made(lib3mf_model_getbasematerials, model.get());
    require(next(groups.get()), "it has no materials");
    const auto materials = made(lib3mf_resourceiterator_getcurrent, groups.get());
    std::vector<ThreeMfPart> parts;
    for (const auto meshes = made(lib3mf_model_getmeshobjects, model.get()); next(meshes.get());) {
        const auto mesh = made(lib3mf_resourceiterator_getcurrent, meshes.get());
        std::array<char, 64> name{};
        ULONG length = 0;
        BOOL manifold = 0;
        Rgba colour;
        lib3mf_object_getnameutf8(mesh.get(), name.data(), name.size(), &length);
        lib3mf_meshobject_ismanifoldandoriented(mesh.get(), &manifold);
        lib3mf_basematerial_getdisplaycolor(materials.get(), parts.size(), &colour.r, &colour.g, &colour.b,
                                            &colour.a);
        parts.push_back({name.data(), colour, manifold != 0, solid_of(mesh.get())});
    }
    return parts;
}

} // namespace relievo::test
