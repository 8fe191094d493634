#include "render/program_cache.hpp"

#include <algorithm>

namespace relievo {

const gl::Program& ProgramCache::use(const Defines& defines) {
    if (const auto kept = std::ranges::find(variants_, defines, &Variant::defines); kept != variants_.end()) {
        variants_.splice(variants_.begin(), variants_, kept);
    } else {
        variants_.push_front({defines, make_program(name_, defines)});
    }
    if (variants_.size() > kMaxKept) {
        variants_.pop_back();
    }
    const gl::Program& program = variants_.front().program;
    program.use();
    return program;
}

} // namespace relievo
