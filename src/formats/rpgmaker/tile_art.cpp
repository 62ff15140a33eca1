#include "tile_art.hpp"

#include <ranges>

#include <fmt/format.h>

#include <tilewright/formats/rpgmaker.hpp>

#include "checks.hpp"
#include "placeholders.hpp"

namespace tw::rpg {

namespace {

using namespace std::chrono_literals;

class TileCutter {
public:
    TileCutter(const Game& game, MapTiles& tiles)
        : game_(&game),
          tiles_(&tiles),
          record_(&tiles.record),
          tileset_(bare_tileset(game, tiles.record)),
          side_(game.tile_side),
          half_(game.tile_side / 2) {}

    void cut(Loader& loader) {
        find_sheets(loader);
        const bool open_ended = game_->engine == Engine::xp && sheets_[0];
        next_extra_ = tiles_->id_count =
            std::max(record_->id_count(), open_ended ? ids_with_xp_sheet(sheet_size(0)) : 0);
        tileset_.traits.resize(tiles_->id_count);
        add_shadows();
        // In a map an id without a sheet is as good as any other: it has flags, and draws nothing.
        auto hint = tileset_.composed.begin();
        for (std::uint32_t id = 0; id < tiles_->id_count; ++id)
            hint = std::next(tileset_.composed.emplace_hint(hint, id, art_of(id)));
        tiles_->tileset = std::make_shared<const Tileset>(std::move(tileset_));
    }

private:
    void find_sheets(Loader& loader) {
        const auto record = std::make_shared<const TilesetRecord>(*record_);
        const auto slots = slots_of(game_->engine);
        for (std::size_t slot = 0; slot < slots.size(); ++slot) {
            sheets_.emplace_back();
            if (record->sheets[slot].empty()) continue;
            Size tiles = slots[slot].tiles;
            if (tiles.height == 0)
                tiles.height = std::max<int>(1, ceil_div(record->id_count() - slots[slot].first_id, 8U));
            const Size size{tiles.width * side_, tiles.height * side_};
            sheets_.back() = tileset_.sheet_index(game_->picture_or(
                loader, sheet_folder(game_->engine, slot), record->sheets[slot], size,
                [record, slot, size, side = side_] { return placeholder_sheet(*record, slot, size, side); }));
        }
    }

    Size sheet_size(std::size_t slot) const { return tileset_.sheets[*sheets_[slot]]->size(); }

    std::uint32_t add_extra(std::vector<Piece> pieces) {
        tileset_.composed.emplace_hint(tileset_.composed.end(), next_extra_,
                                       TileArt{{side_, side_}, std::move(pieces)});
        return next_extra_++;
    }

    Rect quarter(Cell at) const { return {at.x * half_, at.y * half_, half_, half_}; }
    Point corner(std::size_t n) const { return {static_cast<int>(n % 2) * half_, static_cast<int>(n / 2) * half_}; }

    void add_shadows() {
        const std::uint32_t sheet =
            tileset_.sheet_index(Sheet::from_image("shadow", Image({half_, half_}, Color::rgb(0, 128))));
        for (std::uint32_t quarters = 1; quarters < 16; ++quarters) {
            std::vector<Piece> pieces;
            for (std::size_t n = 0; n < 4; ++n)
                if (quarters >> n & 1) pieces.push_back({sheet, quarter({}), corner(n)});
            add_extra(std::move(pieces));
        }
    }

    TileArt art_of(std::uint32_t id) {
        TileArt art{{side_, side_}};
        const auto slot = slot_holding(game_->engine, id);
        if (id == 0 || !slot || !sheets_[*slot]) return art;
        if (const Autotile* kind = kind_of(game_->engine, id)) {
            art.pieces = autotile_pieces(*kind, id, 0);
            if (!art.pieces.empty()) animate(*kind, id);
            if (record_->is_table(id)) add_legs(*kind, id);
        } else {
            art.pieces = {whole_tile(*slot, place_on_sheet(slots_of(game_->engine)[*slot], id))};
        }
        return art;
    }

    Piece whole_tile(std::size_t slot, Cell at) const {
        return {*sheets_[slot], {at.x * side_, at.y * side_, side_, side_}};
    }

    /// An XP autotile may also be a strip of whole tiles, the same for every shape.
    bool is_strip(const Autotile& kind) const {
        return game_->engine == Engine::xp && sheet_size(kind.slot).height <= side_;
    }

    std::vector<Piece> autotile_pieces(const Autotile& kind, std::uint32_t id, int frame) const {
        if (is_strip(kind)) return {whole_tile(kind.slot, {frame, 0})};
        const auto quarters = quarters_of(kind.block, static_cast<int>(id - kind.first_id));
        if (!quarters) return {};
        const Cell origin = (kind.origin + kind.step * frame) * 2;
        const std::uint32_t sheet = *sheets_[kind.slot];
        const bool table = record_->is_table(id);
        std::vector<Piece> pieces;
        pieces.reserve(4);
        for (std::size_t n = 0; n < 4; ++n) {
            const Cell source = (*quarters)[n];
            Piece piece{sheet, quarter(origin + source), corner(n)};
            if (table && (source.y == 1 || source.y == 5)) {
                // A table's front edge sits half a quarter lower, and more of its top fills the gap.
                pieces.push_back(
                    {sheet, quarter(origin + Cell{source.y == 1 ? (4 - source.x) % 4 : source.x, 3}), piece.at});
                piece.source.height = half_ / 2;
                piece.at.y += half_ / 2;
            }
            pieces.push_back(piece);
        }
        return pieces;
    }

    void add_legs(const Autotile& kind, std::uint32_t id) {
        const Quarters quarters = *quarters_of(kind.block, static_cast<int>(id - kind.first_id));
        std::vector<Piece> pieces;
        for (std::size_t n = 0; n < 2; ++n) {
            const Rect source = quarter(kind.origin * 2 + quarters[2 + n]);
            pieces.push_back({*sheets_[kind.slot], {source.x, source.y + half_ / 2, half_, half_ / 2}, corner(n)});
        }
        tiles_->legs[id] = add_extra(std::move(pieces));
    }

    void animate(const Autotile& kind, std::uint32_t id) {
        constexpr int most_xp_frames = 64;
        const bool xp = game_->engine == Engine::xp;
        const int frame_width = side_ * (is_strip(kind) ? 1 : kind.step.x);
        const int frames = xp ? std::min(sheet_size(kind.slot).width / frame_width, most_xp_frames) : 3;
        if (kind.step == Cell{} || frames < 2) return;
        const Time duration = xp ? Time(400ms) : water_frame_time;  // XP: 16 ticks at 40 a second.
        std::vector<Animation::Frame> shown{{id, duration}};
        for (int frame = 1; frame < frames; ++frame)
            shown.push_back({add_extra(autotile_pieces(kind, id, frame)), duration});
        if (!xp)
            for (const int again : frame_order(kind) | std::views::drop(frames)) shown.push_back(shown[again]);
        tileset_.details[id].animation.frames = std::move(shown);
    }

    const Game* game_;
    MapTiles* tiles_;
    const TilesetRecord* record_;
    Tileset tileset_;
    std::vector<std::optional<std::uint32_t>> sheets_;  ///< By slot.
    int side_;
    int half_;
    std::uint32_t next_extra_ = 0;
};

/// Its sheets are named so that none is found, and all are drawn as placeholders.
TilesetRecord made_up_record(Engine engine, int id) {
    TilesetRecord record = TilesetRecord::blank(engine, id);
    for (std::size_t slot = 0; slot < record.sheets.size(); ++slot)
        record.sheets[slot] =
            fmt::format(fmt::runtime(engine == Engine::vx ? "Tile{}" : "({})"), slots_of(engine)[slot].name);
    if (engine == Engine::xp) record.flags.resize(standard_id_count);
    return record;
}

}  // namespace

std::string_view sheet_folder(Engine engine, std::size_t slot) {
    return engine == Engine::xp && slot > 0 ? "Graphics/Autotiles" : facts_of(engine).tileset_folder;
}

std::uint32_t ids_with_xp_sheet(Size sheet) {
    const Slot& plain = slots_of(Engine::xp)[0];
    return plain.first_id + std::min<std::uint32_t>(plain.count, 8 * ceil_div(sheet.height, 32));
}

Tileset bare_tileset(const Game& game, const TilesetRecord& record) {
    Tileset tileset{.name = record.name, .tile_size = {game.tile_side, game.tile_side}};
    // One that had to be made up is still no part of its map.
    tileset.file = game.tilesets ? game.tilesets->file() : game.data_folder;
    tileset.traits.resize(record.id_count());
    for (std::uint32_t id = 0; id < tileset.traits.size(); ++id) tileset.traits[id] = record.traits_of(id);
    return tileset;
}

std::shared_ptr<const MapTiles> MapTiles::of(const Game& game, int id, Loader& loader) {
    return loader.shared<MapTiles>(fmt::format("{}/{}{}", game.data_folder.identity(), id, game.extension), [&] {
        const auto listed = TilesetRecord::read(game.engine, game.tileset_data(), id);
        MapTiles tiles{listed ? *listed : made_up_record(game.engine, id), listed.has_value()};
        TileCutter(game, tiles).cut(loader);
        if (listed) tiles.faults = check_tileset(game, *listed, loader).findings;
        return tiles;
    });
}

}  // namespace tw::rpg
