#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

namespace relievo {

/// The system's reports of what happens directly in some folders. It is for one thread, but for interrupt().
class FolderEvents {
public:
    FolderEvents();
    ~FolderEvents();
    FolderEvents(const FolderEvents&) = delete;
    FolderEvents& operator=(const FolderEvents&) = delete;

    /// Returns the folder's number, which is the same each time until the folder is removed. -1 on failure.
    int watch(const std::filesystem::path& folder);

    /// Whether a change to `name` matters. If it was not `written` or put in place, it has gone or is a new
    /// folder.
    using Filter = std::function<bool(int folder, std::string_view name, bool written)>;

    struct News {
        bool quiet = false;   ///< The time ran out.
        bool changed = false; ///< Something that matters has. A file counts once its writer has closed it.
        bool removed = false; ///< Anything has been, or one of the folders.
    };

    [[nodiscard]] News wait(std::optional<std::chrono::milliseconds> timeout, const Filter& matters);

    /// Ends the current wait(), or the next.
    void interrupt();

private:
    struct Native;
    std::unique_ptr<Native> native_;
};

} // namespace relievo
