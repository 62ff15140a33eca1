// DecalRegistry.xml: how a mod changes the frames, speed, scale and depth of its own decals.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/core/finding.hpp>

namespace tw::celeste {

/// What an entry does to a decal's picture at the start of a map, when no flag is set.
struct DecalSettings {
    std::optional<std::vector<int>> frames;
    double frames_per_second = 12;
    Vec2 scale{1, 1};
    std::optional<double> depth;
    std::optional<std::string> swapped_for;  ///< A texture key; empty if nothing shows.
    Place place;
};

class DecalRegistry {
public:
    /// Throws a Refusal if the text is not XML.
    DecalRegistry(std::string bytes, const std::string& name);

    /// `path` is below `decals/`, as `atlas_key` spells it. The entry that names it most closely is the whole answer.
    const DecalSettings* find(const std::string& path) const;
    std::size_t size() const { return entries_.size(); }
    const Findings& mistakes() const { return mistakes_; }

private:
    std::map<std::string, DecalSettings, std::less<>> entries_;
    Findings mistakes_;
};

}  // namespace tw::celeste
