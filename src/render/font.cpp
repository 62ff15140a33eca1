#include <tilewright/render/font.hpp>

#include <algorithm>
#include <deque>
#include <map>
#include <mutex>
#include <tuple>

#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include FT_FREETYPE_H

#include <tilewright/core/system.hpp>

namespace tw {

namespace typesetting {

constexpr int longest_text_side = 4096;

struct InstalledFont {
    std::string path;
    int index = 0;

    friend auto operator<=>(const InstalledFont&, const InstalledFont&) = default;
};

/// Null stands for the system's own.
FcConfig* font_config() {
    static FcConfig* const config = [] -> FcConfig* {
        if (!system::font_settings()) return nullptr;
        FcConfig* made = FcConfigCreate();
        FcConfigParseAndLoadFromMemory(made, reinterpret_cast<const FcChar8*>(system::font_settings()), FcTrue);
        FcConfigBuildFonts(made);
        // Some of Fontconfig's calls name no settings, and would look for the system's.
        FcConfigSetCurrent(made);
        return made;
    }();
    return config;
}

/// The installed font that comes closest; with a `character`, one that has it.
std::optional<InstalledFont> match_font(const std::string& family, bool bold, bool italic, char32_t character = 0) {
    using Pattern = std::unique_ptr<FcPattern, void (*)(FcPattern*)>;
    const Pattern wanted(FcPatternCreate(), FcPatternDestroy);
    FcPatternAddString(wanted.get(), FC_FAMILY,
                       reinterpret_cast<const FcChar8*>(family.empty() ? "sans-serif" : family.c_str()));
    FcPatternAddInteger(wanted.get(), FC_WEIGHT, bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
    FcPatternAddInteger(wanted.get(), FC_SLANT, italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
    FcPatternAddBool(wanted.get(), FC_SCALABLE, FcTrue);
    if (character != 0) {
        const std::unique_ptr<FcCharSet, void (*)(FcCharSet*)> characters(FcCharSetCreate(), FcCharSetDestroy);
        FcCharSetAddChar(characters.get(), character);
        FcPatternAddCharSet(wanted.get(), FC_CHARSET, characters.get());
    }
    FcConfigSubstitute(font_config(), wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result{};
    const Pattern found(FcFontMatch(font_config(), wanted.get(), &result), FcPatternDestroy);
    FcChar8* path = nullptr;
    if (!found || FcPatternGetString(found.get(), FC_FILE, 0, &path) != FcResultMatch) return std::nullopt;
    InstalledFont font{reinterpret_cast<const char*>(path)};
    FcPatternGetInteger(found.get(), FC_INDEX, 0, &font.index);
    return font;
}

/// One character of one face at one size.
struct GlyphPicture {
    int advance = 0;
    Rect box;  ///< From the pen.
    std::vector<std::uint8_t> coverage;
};

GlyphPicture load_glyph(FT_Face face, FT_UInt index) {
    if (FT_Load_Glyph(face, index, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT) != 0) return {};
    const FT_GlyphSlotRec& slot = *face->glyph;
    GlyphPicture picture{static_cast<int>((slot.advance.x + 32) / 64)};
    const bool one_bit = slot.bitmap.pixel_mode == FT_PIXEL_MODE_MONO;
    if (!one_bit && slot.bitmap.pixel_mode != FT_PIXEL_MODE_GRAY) return picture;
    picture.box = {slot.bitmap_left, -slot.bitmap_top, static_cast<int>(slot.bitmap.width),
                   static_cast<int>(slot.bitmap.rows)};
    for (int y = 0; y < picture.box.height; ++y) {
        const unsigned char* row = slot.bitmap.buffer + y * slot.bitmap.pitch;
        for (int x = 0; x < picture.box.width; ++x)
            picture.coverage.push_back(one_bit ? (row[x / 8] >> (7 - x % 8) & 1) * 255 : row[x]);
    }
    return picture;
}

struct Glyph {
    FT_Face face;
    FT_UInt index;
    int x;
    const GlyphPicture* picture;

    int end() const { return x + picture->advance; }
};

struct TextLine {
    std::vector<Glyph> glyphs;
    int width() const { return glyphs.empty() ? 0 : glyphs.back().end(); }
};

bool is_ideograph(char32_t c) { return c >= 0x2e80 && c < 0xd7b0; }

void draw_glyph(Image& image, const Glyph& glyph, Point pen, Color color) {
    const Rect box = glyph.picture->box.moved(pen + Point{glyph.x, 0});
    const Rect part = box.intersected(image.bounds());
    for (int y = part.y; y < part.bottom(); ++y) {
        for (int x = part.x; x < part.right(); ++x) {
            const std::uint8_t alpha =
                multiply_255(glyph.picture->coverage[(y - box.y) * box.width + x - box.x], color.a);
            if (alpha > image[{x, y}].a) image[{x, y}] = {color.r, color.g, color.b, alpha};
        }
    }
}

}  // namespace typesetting

using typesetting::Glyph;
using typesetting::InstalledFont;
using typesetting::longest_text_side;
using typesetting::match_font;
using typesetting::TextLine;

/// A font's own face and those borrowed for the characters that it lacks. FreeType needs the lock held throughout.
class Font::Faces {
public:
    Faces() {
        if (FT_Init_FreeType(&library_) != 0) throw std::bad_alloc();
    }
    Faces(const Faces&) = delete;
    Faces& operator=(const Faces&) = delete;
    ~Faces() { FT_Done_FreeType(library_); }

    bool open(std::string bytes) {
        bytes_ = std::move(bytes);
        return FT_New_Memory_Face(library_, reinterpret_cast<const FT_Byte*>(bytes_.data()),
                                  static_cast<FT_Long>(bytes_.size()), 0, &own_) == 0;
    }
    bool open(const InstalledFont& font) {
        own_ = installed(font);
        return own_ != nullptr;
    }

    std::mutex mutex;

    struct Layout {
        std::vector<TextLine> lines;
        int line_height = 0;
        int ascent = 0;
        Size size;
    };

    /// Valid until the next call.
    Layout lay_out(std::string_view text, const TextStyle& style) {
        if (constexpr std::size_t most_picture_bytes = 8 << 20; picture_bytes_ > most_picture_bytes) {
            pictures_.clear();
            picture_bytes_ = 0;
        }
        pixel_size_ = std::clamp(style.pixel_size, 1, 1024);
        const FT_Size_Metrics& metrics = sized(own_)->size->metrics;
        Layout layout{.line_height = std::max(1, static_cast<int>((metrics.ascender - metrics.descender + 63) / 64)),
                      .ascent = static_cast<int>((metrics.ascender + 63) / 64)};
        for (const std::string_view paragraph : split_lines(text))
            if (std::ssize(layout.lines) * layout.line_height < longest_text_side)
                add_paragraph(to_utf32(composed(paragraph)), style.wrap_width,
                              ceil_div(longest_text_side, layout.line_height), layout.lines);
        for (const TextLine& line : layout.lines)
            layout.size.width = std::clamp(line.width(), layout.size.width, longest_text_side);
        layout.size.height =
            static_cast<int>(std::min<std::int64_t>(std::ssize(layout.lines) * layout.line_height, longest_text_side));
        return layout;
    }

private:
    FT_Face installed(const InstalledFont& font) {
        const auto [entry, is_new] = installed_.try_emplace(font, nullptr);
        if (is_new && FT_New_Face(library_, font.path.c_str(), font.index, &entry->second) != 0)
            entry->second = nullptr;
        return entry->second;
    }

    FT_Face sized(FT_Face face) const {
        // A font of fixed bitmaps is drawn at the size that it has.
        if (face->size->metrics.y_ppem != pixel_size_ && FT_Set_Pixel_Sizes(face, 0, pixel_size_) != 0)
            FT_Select_Size(face, 0);
        return face;
    }

    FT_Face face_for(char32_t character) {
        if (FT_Get_Char_Index(own_, character) != 0) return own_;
        const auto [entry, is_new] = borrowed_.try_emplace(character, own_);
        if (is_new)
            if (const auto font = match_font({}, own_->style_flags & FT_STYLE_FLAG_BOLD, false, character))
                if (FT_Face face = installed(*font)) entry->second = face;
        return entry->second;
    }

    Glyph glyph_after(const TextLine& line, char32_t character) {
        FT_Face face = sized(face_for(character == '\t' ? ' ' : character));
        const FT_UInt index = FT_Get_Char_Index(face, character == '\t' ? ' ' : character);
        const auto [known, is_new] = pictures_.try_emplace({face, index, pixel_size_});
        if (is_new) {
            known->second = typesetting::load_glyph(face, index);
            picture_bytes_ += sizeof *known + known->second.coverage.size();
        }
        Glyph glyph{face, index, line.width(), &known->second};
        FT_Vector kerning{};
        if (!line.glyphs.empty() && line.glyphs.back().face == face)
            FT_Get_Kerning(face, line.glyphs.back().index, glyph.index, FT_KERNING_DEFAULT, &kerning);
        glyph.x += static_cast<int>(kerning.x / 64);
        return glyph;
    }

    void add_paragraph(std::u32string_view text, int wrap_width, int most_lines, std::vector<TextLine>& lines) {
        do {
            TextLine& line = lines.emplace_back();
            std::size_t last_break = 0;
            std::size_t taken = 0;
            for (; taken < text.size() && line.width() < longest_text_side; ++taken) {
                if (text[taken] == ' ' || typesetting::is_ideograph(text[taken])) last_break = taken;
                const Glyph glyph = glyph_after(line, text[taken]);
                if (wrap_width > 0 && taken > 0 && glyph.end() > wrap_width) break;
                line.glyphs.push_back(glyph);
            }
            if (wrap_width <= 0) return;
            if (taken < text.size() && last_break > 0) taken = last_break;
            line.glyphs.resize(taken);
            text.remove_prefix(std::min(text.find_first_not_of(U' ', taken), text.size()));
        } while (!text.empty() && std::ssize(lines) < most_lines);
    }

    FT_Library library_ = nullptr;
    std::string bytes_;
    FT_Face own_ = nullptr;
    std::map<InstalledFont, FT_Face> installed_;
    std::map<char32_t, FT_Face> borrowed_;
    std::map<std::tuple<FT_Face, FT_UInt, int>, typesetting::GlyphPicture> pictures_;
    std::size_t picture_bytes_ = 0;
    int pixel_size_ = 0;
};

Font::Font(std::shared_ptr<Faces> faces) : faces_(std::move(faces)) {}
Font::Font(const Font& other) = default;
Font::Font(Font&& other) noexcept = default;
Font& Font::operator=(const Font& other) = default;
Font& Font::operator=(Font&& other) noexcept = default;
Font::~Font() = default;

Result<Font> Font::open(const File& file) {
    return file.read().and_then([&](std::string bytes) -> Result<Font> {
        auto faces = std::make_shared<Faces>();
        if (!faces->open(std::move(bytes)))
            return fail("bad-font", {file.display()}, "this is not a font that FreeType reads");
        return Font(std::move(faces));
    });
}

Result<Font> Font::system(const std::string& family, bool bold, bool italic) {
    // A map may have thousands of captions in one font, and matching a name takes a millisecond.
    static std::mutex mutex;
    static std::map<std::tuple<std::string, bool, bool>, std::shared_ptr<Faces>> known;
    const std::scoped_lock lock(mutex);
    std::shared_ptr<Faces>& faces = known[{family, bold, italic}];
    if (faces) return Font(faces);
    auto opened = std::make_shared<Faces>();
    if (const auto font = match_font(family, bold, italic); !font || !opened->open(*font))
        return fail("no-font", {}, "text cannot be drawn because no font is installed",
                    "Install one, such as Debian's fonts-dejavu-core.");
    faces = opened;
    return Font(faces);
}

Size Font::measure(std::string_view text, const TextStyle& style) const {
    const std::scoped_lock lock(faces_->mutex);
    return faces_->lay_out(text, style).size;
}

Image Font::draw(std::string_view text, const TextStyle& style) const {
    const std::scoped_lock lock(faces_->mutex);
    const Faces::Layout layout = faces_->lay_out(text, style);
    Image image(layout.size);
    const int stroke = std::max(1, layout.line_height / 18);
    Point pen{0, layout.ascent};
    for (const TextLine& line : layout.lines) {
        pen.x = aligned(style.align, image.width() - line.width());
        for (const Glyph& glyph : line.glyphs) draw_glyph(image, glyph, pen, style.color);
        if (style.underline) image.fill({pen.x, pen.y + stroke, line.width(), stroke}, style.color);
        if (style.strikeout) image.fill({pen.x, pen.y - layout.ascent / 3, line.width(), stroke}, style.color);
        pen.y += layout.line_height;
    }
    return image;
}

}  // namespace tw
