#include "caption.hpp"

#include <tilewright/render/font.hpp>

namespace tw {

Image draw_caption(const Object& object, ArtLog& log) {
    const Caption& caption = *object.caption;
    const Result<Font> font = Font::system(caption.font_family, caption.bold, caption.italic);
    if (!font) {
        log.note(font.error());
        return {};
    }
    constexpr int longest_side = 4096;
    const Size box{std::min(floor_to_int(object.shape.size.x + 0.5), longest_side),
                   std::min(floor_to_int(object.shape.size.y + 0.5), longest_side)};
    const Image text = font->draw(caption.text, {.pixel_size = caption.pixel_size,
                                                 .color = caption.color,
                                                 .wrap_width = caption.wrap ? box.width : 0,
                                                 .align = caption.horizontal,
                                                 .underline = caption.underline,
                                                 .strikeout = caption.strikeout});
    Image image(box);
    image.paste(
        text, text.bounds(),
        {aligned(caption.horizontal, box.width - text.width()), aligned(caption.vertical, box.height - text.height())});
    return image;
}

}  // namespace tw
