#pragma once

#include "scene/scene.hpp"
#include "terrain/terrain.hpp"

namespace relievo {

/// A DEM that is being opened, and how much of the open scene goes with it.
class PendingDem {
public:
    /// For files that the user chose in the window. The style stays, and so may the images of `open`. With no
    /// files, it is the sample.
    PendingDem(FileRoles files, const Scene& open, Paths overlays = {});

    /// For the command line's files, which the scene's flags are about.
    explicit PendingDem(FileRoles files) : files_(std::move(files)), as_flagged_(true) {}

    /// `scene`, with these files in place of its own.
    [[nodiscard]] Scene applied_to(Scene scene) const;

    /// An image of `open` stays for a DEM that it was waiting for, for another version of the same ground, or
    /// if it has a place of its own there.
    void keep_images_that_suit(const Terrain& open, const Georeference& ground);

    /// Lets go of those that turned out to miss the DEM or to fail, since the user asked only for the DEM.
    void keep_images_that_show(const Terrain& loaded);

private:
    FileRoles files_;
    std::vector<ImageInput> carried_;
    Paths overlays_;
    bool as_flagged_ = false;
};

} // namespace relievo
