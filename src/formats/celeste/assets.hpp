// The files and textures that one document can reach, looked up as Everest lays mods over the game.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include <tilewright/formats/loader.hpp>

#include "decal_registry.hpp"
#include "packed_atlas.hpp"
#include "reach.hpp"

namespace tw::celeste {

inline constexpr std::string_view stock_art_remedy =
    "Add --assets with Celeste's folder, and again with each mod that this one depends on.";

/// Lives only while its document is read.
class Assets {
public:
    /// The roots are those of `anchor`.
    Assets(const File& anchor, Loader& loader);

    Loader& loader() const { return *loader_; }
    const File& mod() const { return roots_.front(); }
    bool has_game() { return packed("Gameplay") != nullptr; }
    std::optional<File> file(std::string_view path);
    /// Nothing, and a finding, for a file that a link leads to outside the roots.
    std::optional<File> admitted(std::optional<File> found);

    /// A mod's picture beats the game's. Null if no one has it. Throws a Refusal once the game's are too large
    /// together.
    SheetPtr texture(std::string_view key, const std::string& atlas = "Gameplay");
    /// The numbered frames of an animation; a single picture is its only frame.
    std::vector<SheetPtr> frames(const std::string& key);

    /// From the registry of the mod that has the decal's frames. The reference lasts as long as this object.
    const DecalSettings& decal_settings(const std::string& path, const std::vector<SheetPtr>& frames);

    /// The one problem that all of a mod's stand-ins share.
    const Finding& missing() const { return missing_; }
    /// A stand-in of one colour.
    SheetPtr stand_in(std::string name, Size size, Color color = {}) const;

    /// What could not be read, and the files that were. The document takes both over.
    Findings findings;
    std::vector<File> used_files;

private:
    using Listing = std::map<std::string, File>;
    /// By name in lower case. Listing a folder once is far cheaper than asking for each frame that it might hold.
    const Listing& listing(const std::string& folder);
    const PackedAtlas* packed(const std::string& atlas);
    const DecalRegistry* registry(std::size_t root);
    SheetPtr packed_texture(const std::string& key, const std::string& atlas);

    Loader* loader_;
    std::vector<File> roots_;
    Reach reach_;
    Finding missing_;
    std::map<std::string, Listing> listings_;
    std::map<std::string, std::shared_ptr<const Result<PackedAtlas>>> packed_;
    std::map<std::pair<const PackedAtlas*, std::string>, SheetPtr> unpacked_;
    std::map<std::size_t, std::shared_ptr<const Result<DecalRegistry>>> registries_;  ///< By root.
    std::int64_t unpacked_pixels_ = 0;
};

/// Refuses a tileset that would take the map past the limit on tile ids.
std::uint32_t add_bounded_tileset(Map& map, Tileset tileset);

}  // namespace tw::celeste
