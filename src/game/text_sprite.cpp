#include <tilewright/game/text_sprite.hpp>

namespace tw {

namespace {

Image outlined(const Image& letters, Color color) {
    const Image shadow = Effect::silhouette(color).applied_to(letters);
    Image result({letters.width() + 2, letters.height() + 2});
    for (int y = 0; y < 3; ++y)
        for (int x = 0; x < 3; ++x) result.draw(shadow, shadow.bounds(), {x, y});
    result.draw(letters, letters.bounds(), {1, 1});
    return result;
}

}  // namespace

TextSprite::TextSprite(Lettering lettering, std::string text)
    : lettering_(std::move(lettering)), text_(std::move(text)) {}
TextSprite::TextSprite(TextSprite&& other) noexcept = default;
TextSprite& TextSprite::operator=(TextSprite&& other) noexcept = default;
TextSprite::~TextSprite() = default;

void TextSprite::set(std::string_view text) {
    if (text == text_) return;
    text_ = text;
    stamp_.reset();
}

void TextSprite::set_color(Color color) {
    if (std::exchange(lettering_.style.color, color) != color) stamp_.reset();
}

void TextSprite::wrap_at(int width) {
    const int border = lettering_.outline.a > 0 ? 2 : 0;
    const int letters = width > 0 ? std::max(width / std::max(lettering_.scale, 1) - border, 1) : 0;
    if (std::exchange(lettering_.style.wrap_width, letters) != letters) stamp_.reset();
}

const Stamp& TextSprite::stamp() const {
    if (!stamp_) {
        const Image letters = lettering_.effect.applied_to(lettering_.font.draw(text_, lettering_.style));
        stamp_.emplace(lettering_.outline.a > 0 && !letters.empty() ? outlined(letters, lettering_.outline) : letters);
    }
    return *stamp_;
}

Size TextSprite::size() const {
    return {stamp().size().width * lettering_.scale, stamp().size().height * lettering_.scale};
}

void TextSprite::draw(DrawList& list, Point at, Vec2 anchor, Color tint) const {
    const Point corner = at - floored({size().width * anchor.x, size().height * anchor.y});
    const double scale = lettering_.scale;
    list.add(stamp(), Affine{{scale, 0}, {0, scale}, to_vec2(corner)}, tint);
}

}  // namespace tw
