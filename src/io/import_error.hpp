#pragma once

#include "core/error.hpp"
#include "scene/notes.hpp"

#include <memory>

namespace relievo {

/// What the user can set to open a file that has failed.
struct Remedy {
    std::optional<Topic> topic; ///< Of the overrides that may help.
    bool unknown_format = false;
    TablePreview table;
    std::string problem; ///< The message without its advice, which names flags.
    DemInput input;      ///< What was being opened, with the file among it.
};

/// A FileError that says which overrides may cure it.
class ImportError : public FileError {
public:
    /// Nothing is known to help.
    explicit ImportError(const FileError& error) : FileError(error) {}

    /// `advice` is a sentence that names the flags, or empty.
    ImportError(const FileError& error, std::string_view advice, Remedy remedy)
        : FileError("open", error.file(),
                    advice.empty() ? std::string(error.cause()) : tr("{}. {}", error.cause(), advice)) {
        remedy.problem = error.what();
        remedy_ = std::make_shared<Remedy>(std::move(remedy));
    }

    [[nodiscard]] const Remedy& remedy() const { return *remedy_; }

    [[nodiscard]] ImportError while_opening(DemInput input) const {
        Remedy remedy = *remedy_;
        remedy.input = std::move(input);
        ImportError error = *this;
        error.remedy_ = std::make_shared<Remedy>(std::move(remedy));
        return error;
    }

private:
    std::shared_ptr<const Remedy> remedy_ = std::make_shared<Remedy>();
};

} // namespace relievo
