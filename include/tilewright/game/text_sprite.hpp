// Text on a game's screen, drawn again only when it changes.
//
//     tw::TextSprite score{{.outline = tw::black}};
//     score.set(std::to_string(points));
//     score.draw(list, {4, 4});
#pragma once

#include <optional>
#include <string>

#include <tilewright/render/draw_list.hpp>
#include <tilewright/render/effect.hpp>
#include <tilewright/render/font.hpp>

namespace tw {

/// A small built-in face for the Latin alphabet with its accents, ten pixels to a line at any `pixel_size`.
Font pixel_font();

struct Lettering {
    Font font = pixel_font();
    TextStyle style{.pixel_size = 10};
    Effect effect;  ///< `Effect::alpha_threshold()` makes crisp pixel text of any font.
    Color outline;  ///< One pixel all round, unless it is clear.
    int scale = 1;
};

class TextSprite {
public:
    explicit TextSprite(Lettering lettering = {}, std::string text = {});
    TextSprite(TextSprite&& other) noexcept;
    TextSprite& operator=(TextSprite&& other) noexcept;
    ~TextSprite();

    const std::string& text() const { return text_; }
    void set(std::string_view text);
    void set_color(Color color);
    /// In the screen's pixels; 0 never breaks a line.
    void wrap_at(int width);

    Size size() const;
    /// `anchor` says which point of the text lies on `at`: 0,0 is its top left and 0.5,0.5 its middle.
    /// Do not change the text while the list is in use.
    void draw(DrawList& list, Point at, Vec2 anchor = {}, Color tint = white) const;

private:
    const Stamp& stamp() const;

    Lettering lettering_;
    std::string text_;
    mutable std::optional<Stamp> stamp_;
};

}  // namespace tw
