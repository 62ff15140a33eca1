// One map of a world, with what the game has changed in it.
#pragma once

#include <functional>
#include <string>

#include <tilewright/game/world.hpp>
#include <tilewright/world/history.hpp>

#include "object_index.hpp"

namespace tw::play {

/// Far above the ids in any file, so that an object which a later release adds to a map meets none from a saved game.
inline constexpr EntityId first_added_id = EntityId{1} << 40;

class PlayedMap {
public:
    PlayedMap(Map map, File file, std::string path, const SceneOptions& scene);

    const Map& map() const { return map_; }
    const File& file() const { return file_; }
    const std::string& path() const { return path_; }
    Damage take_damage() { return history_.take_damage(); }

    const ObjectIndex& index() const { return index_; }

    /// As one call of an edit that is kept at once.
    [[nodiscard]] Result<> edit(const std::function<Result<>(Edit&)>& work);
    /// `work` changes or removes only that object.
    void change_object(Spot spot, const std::function<void(Draft&, const Address&)>& work);
    /// The fields are those of an object's record.
    void add_object(Properties fields);

    /// How it differs from its file, as a saved game holds that; and back, which may throw a Refusal.
    List changes() const;
    void apply(const List& changes);

private:
    void change(const std::function<void(Draft&)>& work);
    void insert_object(Draft& draft, Properties fields) const;

    Map map_;
    File file_;
    std::string path_;
    LayerId added_layer_ = 0;
    ObjectIndex index_;
    History history_{map_, 1};
    bool is_changed_ = false;
};

}  // namespace tw::play
