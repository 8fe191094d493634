#pragma once

#include "platform/file_watcher.hpp"

#include <map>

namespace relievo {

/// A number for each list of files, which rises when anything that is read for them changes on disk.
class Revisions {
public:
    explicit Revisions(WakeCallback wake) : wake_(std::move(wake)) {}

    /// Starts to watch them. Ask before reading them, so that a change in the middle of that is not missed.
    [[nodiscard]] int of(const Paths& files);

    /// Takes in the changes. Call it every turn.
    void poll();
    /// Whether poll() will raise one with no more ado.
    [[nodiscard]] bool pending() const;

    // For changes that cannot be watched, as on a network drive.
    void raise(const Paths& files);
    void raise_all();

    void forget_unless(const std::function<bool(const Paths&)>& wanted);

private:
    struct Watch {
        Watch(const Paths& files, const WakeCallback& wake);

        FileWatcher watcher;
        int revision = 0;
    };

    WakeCallback wake_;
    std::map<Paths, Watch> watches_;
};

} // namespace relievo
