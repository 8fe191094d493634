#pragma once

#include "render/shaders.hpp"

#include <list>
#include <string>
#include <utility>

namespace relievo {

/// The variants of one shader, each compiled when it is first needed. A driver takes a megabyte or so for
/// each, and there are thousands, so only those last used are kept.
class ProgramCache {
public:
    /// The tiles of a view need up to a dozen variants when it moves, and nearly as many again when it rests.
    static constexpr std::size_t kMaxKept = 24;

    explicit ProgramCache(std::string name) : name_(std::move(name)) {}

    /// Puts a variant in use. The reference lasts until the next call.
    const gl::Program& use(const Defines& defines = {});

private:
    struct Variant {
        Defines defines;
        gl::Program program;
    };

    std::string name_;
    std::list<Variant> variants_; ///< The last used comes first.
};

} // namespace relievo
