// Walks one map after another, and shows what the walker is up against.
#pragma once

#include <tilewright/formats/loader.hpp>
#include <tilewright/game/camera.hpp>
#include <tilewright/game/game.hpp>
#include <tilewright/game/text_sprite.hpp>
#include <tilewright/tools/overlay.hpp>

#include "pilot.hpp"

namespace tw::player {

struct Start {
    std::optional<std::size_t> room;
    std::optional<Cell> cell;  ///< From the top left of the room or the map.
};

class Player final : public Game {
public:
    /// `side_view` overrules the maps' own way of being seen. Throws a Refusal if there is nowhere to stand.
    Player(std::unique_ptr<Loader> loader, DocumentPtr document, const Start& start, PassageOptions movement,
           std::optional<bool> side_view);

    const Map& map() const { return here_.document->map(); }

    void update(const Input& input, const Clock& clock) override;
    void draw(DrawList& list, const Clock& clock) override;
    std::string status() const override;

private:
    struct Visit {
        DocumentPtr document;
        std::unique_ptr<Pilot> pilot;
    };

    void enter(DocumentPtr document, const Start& start, bool is_transfer);
    void follow(const Link& link);
    void make_scene();
    void read_keys(const Input& input);
    void say(std::string_view message);
    void draw_marks(DrawList& list) const;
    void draw_words(DrawList& list) const;

    std::unique_ptr<Loader> loader_;
    PassageOptions movement_;
    std::optional<bool> side_view_;
    Visit here_;
    Visit home_;  ///< The first map is kept, because its file may not hold what is being played.
    bool is_home_ = true;
    std::optional<std::size_t> room_;

    std::optional<Overlay> overlay_;
    Map shown_;  ///< The map with its overlay.
    std::optional<Scene> scene_;
    Findings reported_;
    Camera camera_;
    bool camera_jumps_ = true;
    Hero hero_;
    int hero_pass_ = 0;

    int text_scale_ = 0;
    TextSprite help_;
    TextSprite message_;
    std::string said_;
    double message_for_ = 0;
    bool shows_help_ = true;
    bool has_moved_ = false;
};

}  // namespace tw::player
