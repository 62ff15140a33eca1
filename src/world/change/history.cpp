#include <tilewright/world/history.hpp>

#include <algorithm>
#include <utility>

#include "plain_source.hpp"
#include "stage.hpp"

namespace tw {

History::History(Map& map, std::size_t budget) : map_(&map), budget_(budget) {}

History::~History() = default;

const Source& History::source() const {
    if (const Source* own = map_->source.get()) return *own;
    if (!plain_) plain_ = plain_source(*map_);
    return *plain_;
}

Stage& History::stage() const {
    Stage& stage = Stage::of(source());
    stage.remember_map();
    // A map is bound by its order, so this cannot wait until its records have changed.
    stage.binding();
    return stage;
}

Edit History::begin(std::string name) { return {*this, std::move(name)}; }

void History::keep(std::unique_ptr<UndoStep> step) {
    const bool was_last = !can_redo();
    for (; can_redo(); steps_.pop_back()) bytes_ -= steps_.back()->bytes;
    if (was_last && can_undo() && !step->gesture.empty() && steps_.back()->gesture == step->gesture) {
        bytes_ -= steps_.back()->bytes;
        steps_.back()->trace.append(std::move(step->trace));
        step->trace = std::move(steps_.back()->trace);
        steps_.pop_back();
    }
    condense(step->trace.delta);
    step->revision = ++last_revision_;
    step->bytes = step->trace.bytes();
    bytes_ += step->bytes;
    steps_.push_back(std::move(step));
    for (; bytes_ > budget_ && steps_.size() > (budget_ > 0 ? 1 : 0); steps_.pop_front()) {
        bytes_ -= steps_.front()->bytes;
        first_revision_ = steps_.front()->revision;
    }
    done_ = steps_.size();
}

bool History::undo() {
    if (!can_undo() || !stage().replay(steps_[done_ - 1]->trace.inverse())) return false;
    --done_;
    return true;
}

bool History::redo() {
    if (!can_redo() || !stage().replay(steps_[done_]->trace)) return false;
    ++done_;
    return true;
}

std::string History::undo_name() const { return can_undo() ? steps_[done_ - 1]->name : ""; }

std::string History::redo_name() const { return can_redo() ? steps_[done_]->name : ""; }

std::uint64_t History::revision() const { return can_undo() ? steps_[done_ - 1]->revision : first_revision_; }

Damage History::take_damage() {
    if (!map_->source.get() && !plain_) return {};
    return std::exchange(Stage::of(source()).damage, {});
}

Result<> History::derive_again() {
    return attempt([&] { stage().derive_again(); });
}

Result<> History::move_to(Map& fresh) {
    return attempt([&] {
        const Draft edited = source().snapshot();
        const std::unique_ptr<Source> old_plain = std::move(plain_);
        map_ = &fresh;
        Trace done;
        for (std::size_t i = 0; i < steps_.size(); ++i) {
            steps_[i]->trace.redrawn.clear();
            if (i < done_) done.append(steps_[i]->trace);
        }
        // The records themselves are carried over where they fit, since the oldest steps may have been forgotten.
        if (stage().draft().at({}) != edited.files().at("").as_read)
            require(stage().replay(done));
        else if (std::ranges::any_of(edited.files(), [](const auto& file) { return file.second.was_changed; }))
            stage().adopt(edited);
        stage().damage.everything = true;
    });
}

}  // namespace tw
