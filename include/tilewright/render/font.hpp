// UTF-8 text to pictures.
//
//     auto font = tw::Font::system();
//     const tw::Image label = font->draw("Kämpfe 戦う", {.pixel_size = 20, .color = tw::white});
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include <tilewright/core/file.hpp>
#include <tilewright/core/image.hpp>
#include <tilewright/world/object.hpp>

namespace tw {

struct TextStyle {
    int pixel_size = 16;  ///< From 1 to 1024.
    Color color = white;
    int wrap_width = 0;  ///< Longer lines break between words, or between CJK characters. 0 never breaks them.
    Align align = Align::start;
    bool underline = false;
    bool strikeout = false;
};

/// Cheap to copy, and threads may share it. A character that the font lacks comes from an installed one that has it.
/// Text runs left to right, one glyph to a character, so scripts that need shaping do not come out right.
class Font {
public:
    /// Any file that FreeType reads.
    [[nodiscard]] static Result<Font> open(const File& file);
    /// The installed font that best matches the family; the system's plain one if the name is empty.
    [[nodiscard]] static Result<Font> system(const std::string& family = {}, bool bold = false, bool italic = false);
    Font(const Font& other);
    Font(Font&& other) noexcept;
    Font& operator=(const Font& other);
    Font& operator=(Font&& other) noexcept;
    ~Font();

    /// As wide as the longest line and as high as all lines, at most 4096 each way. Edges are smooth: an alpha
    /// threshold makes crisp pixel text of it.
    Image draw(std::string_view text, const TextStyle& style = {}) const;
    Size measure(std::string_view text, const TextStyle& style = {}) const;

private:
    class Faces;
    explicit Font(std::shared_ptr<Faces> faces);

    std::shared_ptr<Faces> faces_;
};

/// Where something starts that leaves `room` to spare.
constexpr int aligned(Align align, int room) { return room * static_cast<int>(align) / 2; }

}  // namespace tw
