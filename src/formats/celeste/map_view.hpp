// The layers that show a map's tree, and which record each of their parts shows.
#pragma once

#include <array>
#include <set>
#include <span>

#include <tilewright/formats/celeste/mod.hpp>
#include <tilewright/world/source.hpp>

#include "decorations.hpp"
#include "figures.hpp"
#include "tile_text.hpp"

namespace tw::celeste {

/// Borrows the tree. It keeps what it has looked up, so that one more object can be shown without the rest.
class MapView {
public:
    /// One of the two depths, as it was read.
    struct Plane {
        Depth depth;
        Characters written;
        std::u32string used;
        std::shared_ptr<TerrainLayer> rules;
    };

    /// Fills `map`.
    MapView(const File& file, const Element& root, const Loader& loader, Map& map);

    std::span<const Level> levels() const { return levels_; }
    const Layout& layout() const { return *layout_; }
    const Chapter& chapter() const { return chapter_; }
    const std::array<Plane, 2>& planes() const { return planes_; }
    const TerrainLayer& foreground() const { return *planes_[1].rules; }
    Assets& assets() { return assets_; }
    const Findings& missing_files() const { return missing_files_; }
    const std::vector<MissingDecal>& missing_decals() const { return decorator_.missing_decals(); }

    /// `root` is the tree's record.
    Binding bind(const Record& root) const;
    std::optional<Look> look_of(const Record& root, const Address& address, const Record& record, Map& map);

private:
    /// Which of a room's decals a placed tile is.
    struct DecalOrigin {
        std::size_t room = 0;
        const Kind* kind = nullptr;  ///< Null for a speck that stands in for a scenery tile.
        std::size_t index = 0;
    };
    /// The decals between two depths that other layers lie at.
    struct Band {
        PlacedLayer content;
        std::vector<DecalOrigin> origins;
        LayerId layer = 0;
    };

    void lay_out_rooms(Map& map) const;
    void read_plane(Plane& plane, CellBudget& budget) const;
    std::optional<File> named_file(std::string RulePaths::* member);
    RuleSource rules_for(const Plane& plane);
    void add_layers(Map& map);
    void sort_decals();
    ObjectLayer objects_of(const Kind& kind);

    File file_;
    const Element* root_;
    Loader loader_;
    std::vector<Level> levels_;
    std::shared_ptr<const Layout> layout_;
    Chapter chapter_;
    Assets assets_;
    Decorator decorator_;
    FigureMaker figures_;
    std::array<Plane, 2> planes_{Plane{Depth::background}, Plane{Depth::foreground}};
    std::array<Band, 4> bands_;  ///< Back to front.
    std::map<const Kind*, LayerId> object_layers_;
    Findings missing_files_;
    /// What cannot be shown alone: rooms with a decal at a depth of its own, and entities that are made of tiles.
    std::set<std::size_t> rooms_with_depths_;
    mutable std::set<std::size_t> tiled_entities_;  ///< By the hashes of their addresses.
};

}  // namespace tw::celeste
