// Following objects that change while a map is played.
#include <algorithm>
#include <utility>

#include "survey.hpp"

namespace tw::nav {

namespace {

bool acts_alike(const Feature& a, const Feature& b) {
    return a.meaning == b.meaning && a.blocks == b.blocks && a.platform == b.platform &&
           a.outline.closed() == b.outline.closed() && a.outline.points() == b.outline.points();
}

}  // namespace

CellRect Survey::update_objects(const Map& map, CellRect area) {
    if (objects_.empty()) return {};
    Judge judge(map, options_);
    const RectF pixels = to_rectf(layout_.grid().canvas(area));
    std::vector<Feature> gone;
    std::vector<std::uint32_t> come;
    const auto forget = [&](const SurveyedObject& object) {
        for (const std::uint32_t index : object.features) gone.push_back(take_feature(index));
    };
    for (auto& [id, known] : objects_) {
        const Layer* layer = map.layer(id);
        const std::optional<LayerFacts> facts = layer && layer->objects() ? judge.facts_of(*layer) : std::nullopt;
        if (!facts) continue;
        const Vec2 offset = appearance_of(map, *layer).offset;
        std::vector<SurveyedObject> old = std::exchange(known, {});
        known.reserve(layer->objects()->objects.size());
        auto next = old.begin();
        for (const Object& object : layer->objects()->objects) {
            for (; next != old.end() && meets(next->box, pixels); ++next) forget(*next);
            const RectF box = object.shape.bounds().moved(offset);
            if (next != old.end() && next->box == box) {
                for (const std::uint32_t index : next->features) features_[index].source.object = known.size();
                known.push_back(std::move(*next++));
            } else {
                come.append_range(known.emplace_back(add_object(judge, map, *facts, object, box)).features);
            }
        }
        std::for_each(next, old.end(), forget);
    }

    // A large shape that was only read again must not have all its cells read again too.
    RectF changed;
    auto twin = gone.begin();
    for (const std::uint32_t index : come) {
        const auto found =
            std::find_if(twin, gone.end(), [&](const Feature& old) { return acts_alike(old, features_[index]); });
        if (found == gone.end())
            changed = changed.united(features_[index].outline.bounds().grown(1));
        else
            std::iter_swap(twin++, found);
    }
    for (; twin != gone.end(); ++twin) changed = changed.united(twin->outline.bounds().grown(1));
    return changed.empty() ? CellRect{} : layout_.grid().cells_near(enclosing(changed)).grown(1);
}

}  // namespace tw::nav
