#include "merging.hpp"

#include <algorithm>

namespace tw::editor {

Merged merge_versions(const Versions& versions, const File& place, const LoadOptions& options, ClashChooser choose) {
    const File folder =
        File::in_memory({{"base", versions.base}, {"ours", versions.ours}, {"theirs", versions.theirs}});
    return require(merge_files(folder.child("base"), folder.child("ours"), folder.child("theirs"),
                               {place, std::move(choose), options}));
}

Merging::Merging(Session& session, Versions versions) : session_(&session), versions_(std::move(versions)) {
    Merged merged = merge_versions(versions_, session.file(), session.options());
    clashes_ = std::move(merged.clashes);
    sides_.resize(clashes_.size());
    if (require(session.unsaved_work()).bytes == versions_.ours) require(session.restore({merged.bytes}, "Merge"));
    by_revision_[session.history().revision()] = sides_;
}

std::string Merging::merged_with(const Sides& sides) const {
    const auto choose = [&](const Clash& /*clash*/, std::size_t index) {
        return index < sides.size() ? sides[index].value_or(Side::ours) : Side::ours;
    };
    return merge_versions(versions_, session_->file(), session_->options(), choose).bytes;
}

void Merging::choose(std::span<const std::size_t> clashes, Side side) {
    Sides wanted = sides_;
    for (const std::size_t clash : clashes) wanted[clash] = side;
    // What the choice changes is itself merged into the map as it is now.
    UnsavedWork work = require(session_->unsaved_work());
    work.bytes =
        merge_versions({merged_with(sides_), work.bytes, merged_with(wanted)}, session_->file(), session_->options(),
                       [](const Clash& /*clash*/, std::size_t /*index*/) { return Side::theirs; })
            .bytes;
    by_revision_[session_->history().revision()] = sides_;
    require(session_->restore(work, side == Side::ours ? "Take Ours" : "Take Theirs"));
    by_revision_[session_->history().revision()] = sides_ = std::move(wanted);
}

void Merging::follow_history() {
    if (const auto known = by_revision_.find(session_->history().revision()); known != by_revision_.end())
        sides_ = known->second;
}

std::optional<RectF> Merging::place_of(const Clash& clash) const {
    const Binding& binding = session_->document().binding();
    const Map& map = session_->map();
    for (const auto& [id, layer] : binding.layers)
        for (const Binding::Plane& plane : layer.planes)
            if (clash.cell && plane.record == clash.address)
                return to_rectf(map.layer(id)->cells()->grid.box(plane.origin + *clash.cell))
                    .moved(appearance_of(map, *map.layer(id)).offset);
    if (const Thing* thing = session_->things().find(clash.address)) return thing->box.grown(1);
    const auto room = std::ranges::find_if(
        binding.rooms, [&](const Address& other) { return !other.is_root() && other.holds(clash.address); });
    return room == binding.rooms.end() ? std::nullopt
                                       : std::optional(to_rectf(map.rooms[room - binding.rooms.begin()].area));
}

}  // namespace tw::editor
