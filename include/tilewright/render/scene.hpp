// A map made ready for drawing, and the views that can be taken of it.
//
//     const tw::Scene scene(map);
//     const tw::Image picture = tw::render_image(scene, {.area = map.canvas});
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tilewright/render/compositor.hpp>
#include <tilewright/world/map.hpp>

namespace tw {

/// What is shown. Names match in any letter case; a layer also goes by its parents' names; hiding wins.
struct SceneOptions {
    std::optional<std::size_t> room;  ///< Leaves out the layers of other rooms.
    std::vector<std::string> show_layers;
    std::vector<std::string> hide_layers;
    std::vector<std::string> show_objects;
    std::vector<std::string> hide_objects;
    bool tiles = true;
    bool objects = true;
    bool backdrops = true;  ///< Image and colour layers, and the background colour.
    bool hidden_layers = false;
    bool smoothing = true;  ///< Whether scaled and turned pictures are blurred. Whole-number enlargement never is.
    std::vector<std::string> sorted_layers;  ///< These sort by y, as if they had the property `sort_by_y`.
};

/// Whether what is on the layer is drawn among the sprites in order of its feet. A group passes that on.
bool sorts_by_y(const Map& map, const Layer& layer, const SceneOptions& options = {});

struct View {
    Rect area;  ///< In the map's pixels.
    Time time{};
    /// Whether `area` is what a game's camera sees, so that parallax applies and screen-bound layers are drawn.
    bool is_camera = false;
};

/// Something of the game's own, drawn among the map's layers.
struct Sprite {
    const Stamp* stamp = nullptr;
    Pose pose;  ///< In the map's pixels. Among sorted layers it sorts by the position's y.
    Color tint = white;
    BlendMode blend = BlendMode::normal;
    int pass = 0;  ///< It is drawn among the sorted layers of this pass, or else after all of its layers.
};

/// What can be known of a view before it is drawn.
struct Survey {
    std::optional<Palette> palette;  ///< Set if the view can be drawn as indexes into it.
    bool opaque = false;             ///< True only if no pixel can be the least transparent.
};

struct Motion {
    std::vector<const Animation*> animations;
    std::vector<Scroll> scrolls;
};

/// Borrows the map. Changes to cells show at once; any change but to objects needs a new scene, which is cheap:
/// tiles are prepared when they are first seen. Threads may share a scene while the map stands still.
class Scene {
public:
    explicit Scene(const Map& map, SceneOptions options = {});
    Scene(const Map&&, SceneOptions = {}) = delete;
    Scene(Scene&& other) noexcept;
    Scene& operator=(Scene&& other) noexcept;
    ~Scene();

    const Map& map() const;
    /// Takes in objects that were added, changed or removed, and keeps the tiles that are prepared.
    void refresh_objects();

    /// Fills `list` with a view, whose top left is pixel 0,0. The stamps last as long as the scene.
    void list(const View& view, DrawList& list, std::span<const Sprite> sprites = {}) const;

    /// Decodes on all cores the sheets that the view needs, and prepares its tiles, also for drawing as indexes.
    /// No other thread may use the scene meanwhile.
    Survey survey(const View& view);

    /// What moves among all that has been drawn or surveyed so far, in a view like this one.
    Motion motion(const View& view) const;

    /// The box around all that is drawn, leaving out what repeats without end.
    Rect content_bounds(Time time = {}) const;
    /// Why what has been drawn so far is not all real art: one finding for each cause.
    Findings problems() const;

    class Plan;
    const Plan& plan() const { return *plan_; }

private:
    std::unique_ptr<Plan> plan_;
};

}  // namespace tw
