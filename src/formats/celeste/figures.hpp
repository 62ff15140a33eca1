// How entities are drawn: with their sprites where those are at hand, and otherwise as shapes and labels.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "assets.hpp"
#include "entity_kinds.hpp"

namespace tw::celeste {

/// Adds a tileset to the map for each picture, when it is first needed.
class FigureMaker {
public:
    FigureMaker(Assets& assets, Map& map) : assets_(&assets), map_(&map) {}

    /// For further entities, in a map that has the tilesets of the earlier ones.
    void start_on(Map& map) {
        map_ = &map;
        pieces_ = 0;
    }

    /// What an entity covers. `position` and `nodes` are in the map's pixels.
    Shape shape_of(const Element& entity, Vec2 position);
    std::vector<PlacedTile> figure_of(const Element& entity, const Shape& shape, const std::vector<Vec2>& nodes);

private:
    struct Art {
        Tile first;  ///< The whole picture, or the first of its 8x8 cells if it is cut.
        Size size;
    };
    struct Kind {
        EntityKind known;
        Color color;
        std::string title;
        std::string initials;
    };
    using Figure = std::vector<PlacedTile>;

    const Kind& kind_of(const Element& entity);
    Art drawn(const std::string& name, const std::function<Image()>& draw);
    Art glyph(Glyph which, Color color);
    Art label(const std::string& text, Color ink, Color plate);
    std::optional<Art> sprite(const std::string& key, bool is_cut = false);
    std::optional<Art> own_sprite(const Element& entity);

    void add_fill(Figure& figure, RectF area, Color color);
    void add_line(Figure& figure, Vec2 from, Vec2 to, Color color);
    void add_box(Figure& figure, RectF area, const Kind& kind, Color color, bool is_faint);
    /// These two add nothing, and give false, once the map has too many pieces.
    bool add_cells(Figure& figure, RectF area, Art art, bool is_cut);
    bool add_spikes(Figure& figure, RectF area, Facing facing, Art art, bool is_upright);
    bool afford(double pieces);

    Assets* assets_;
    Map* map_;
    std::map<std::string, Kind, std::less<>> kinds_;
    std::map<std::string, Art, std::less<>> drawings_;
    std::map<std::pair<Glyph, std::uint32_t>, Art> glyphs_;
    std::map<std::pair<std::string, bool>, std::optional<Art>> sprites_;
    std::map<std::string, std::optional<Art>, std::less<>> own_sprites_;
    double pieces_ = 0;
};

}  // namespace tw::celeste
