// The numbers by which the parts of a map refer to each other: the ids of objects and layers, gids and Wang labels.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>

#include <tilewright/world/delta.hpp>
#include <tilewright/world/tile.hpp>

namespace tw::tiled {

/// Hands out the next id for an object or a layer of the map, and raises the map's counter.
class IdCounter {
public:
    IdCounter(Draft& draft, Address map, const Kind& kind);
    std::int64_t take();

private:
    Draft* draft_;
    Address map_;
    std::string_view counter_;
    std::int64_t next_ = 1;
};

/// Keeps the map's counter above an id that a record has been given.
void note_id(Draft& draft, const Address& map, const Kind& kind, std::int64_t id);

/// Changes the properties of type `object`, in the record and all within it, that hold one of these ids.
void redirect_references(Draft& draft, const Address& address, const std::map<std::int64_t, std::int64_t>& ids);

/// The ids that properties of type `object` hold. Removing a record adds none, so a row of removals looks only once.
class ReferredIds {
public:
    /// For the map whose record was removed by the draft's last change. It may have some too many.
    const std::set<std::int64_t>& at_removal(const Draft& draft, const Address& map);
    /// That removal has been followed.
    void note_followed(const Draft& draft) { log_end_ = draft.log().size(); }

private:
    std::set<std::int64_t> ids_;
    std::optional<Record> last_removed_;
    std::size_t last_index_ = 0;  ///< In the log.
    std::size_t log_end_ = 0;
};

/// Calls `visit` with the ids, without their flips, of all the cells and objects that have a tile. One may come often.
void for_each_gid(const Record& map, const std::function<void(std::uint32_t)>& visit);

/// Gives tilesets new `firstgid`s, by their old ones, and makes the cells and objects follow.
void move_tilesets(Draft& draft, const Address& map, const std::map<std::uint32_t, std::uint32_t>& firsts);

/// Passes the labels of a Wang set's tiles through `relabel`.
void relabel_wang_tiles(Draft& draft, const Address& set, const std::function<int(int)>& relabel);

inline std::uint32_t first_gid(const Record& tileset) {
    return static_cast<std::uint32_t>(tileset.number("firstgid", 1));
}
/// The map's tilesets by their `firstgid`.
std::map<std::uint32_t, Record> tilesets_of(const Record& map);
/// Where a new tileset goes among the map's children: behind the others, and before the layers.
std::size_t tileset_place(const Record& map);

}  // namespace tw::tiled
