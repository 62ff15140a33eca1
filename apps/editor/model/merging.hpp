// A merge that is being settled in an open map.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tilewright/tools/merge.hpp>

#include "session.hpp"

namespace tw::editor {

struct Versions {
    std::string base;  ///< Empty if both sides added the file.
    std::string ours;
    std::string theirs;
};

/// Refuses by throwing.
Merged merge_versions(const Versions& versions, const File& place, const LoadOptions& options,
                      ClashChooser choose = {});

/// Each choice is an undo step, and leaves alone what the author has changed meanwhile. It refuses by throwing.
class Merging {
public:
    /// A map that is still plainly ours first gets all that merges by itself.
    Merging(Session& session, Versions versions);

    const std::vector<Clash>& clashes() const { return clashes_; }
    /// Nothing while the author has not chosen; ours is shown then.
    std::optional<Side> side_of(std::size_t clash) const { return sides_[clash]; }
    void choose(std::span<const std::size_t> clashes, Side side);
    /// Call it after undo and redo.
    void follow_history();

    /// In the map's pixels. Nothing for a clash that has no place.
    std::optional<RectF> place_of(const Clash& clash) const;

private:
    using Sides = std::vector<std::optional<Side>>;
    std::string merged_with(const Sides& sides) const;

    Session* session_;
    Versions versions_;
    std::vector<Clash> clashes_;
    Sides sides_;
    std::map<std::uint64_t, Sides> by_revision_;
};

}  // namespace tw::editor
