// What the tests of Tiled's formats share.
#pragma once

#include <array>
#include <map>

#include <fmt/format.h>

#include <support/support.hpp>
#include <tilewright/codec/image_file.hpp>
#include <tilewright/formats/loader.hpp>
#include <tilewright/render/renderer.hpp>

namespace tw::tiled_test {

using Files = std::map<std::string, std::string>;

/// Four tiles of 2x2 pixels. Every flip of the third looks different.
inline Image sheet() { return test::picture({"rrggrgbb", "rrggb.bb"}); }

inline const std::string xml_tileset =
    R"(<tileset firstgid="1" name="t" tilewidth="2" tileheight="2"><image source="t.png"/></tileset>)";
inline const std::string json_tileset = R"({"firstgid":1, "name":"t", "tilewidth":2, "tileheight":2, "image":"t.png"})";

/// A map of 3x2 cells.
inline std::string tmx(std::string_view body, std::string_view attributes = "",
                       std::string_view tilesets = xml_tileset) {
    return fmt::format(
        "<?xml version=\"1.0\"?>\n<map width=\"3\" height=\"2\" tilewidth=\"2\" tileheight=\"2\"{}>\n {}\n "
        "{}\n</map>\n",
        attributes, tilesets, body);
}

inline std::string tmj(std::string_view layers, std::string_view members = "",
                       std::string_view tilesets = json_tileset) {
    return fmt::format(
        "{{ \"height\":2,{}\n \"layers\":[\n  {}],\n \"tileheight\":2,\n \"tilesets\":[{}],\n \"tilewidth\":2,\n"
        " \"type\":\"map\",\n \"width\":3\n}}",
        members, layers, tilesets);
}

/// Opens `text` under that name, beside the sheet `t.png` and these other files.
inline Result<DocumentPtr> try_open(const std::string& text, Files files = {}, std::string name = "") {
    if (name.empty()) name = text.starts_with('{') ? "map.tmj" : "map.tmx";
    files.emplace("t.png", encode_png(sheet()));
    files[name] = text;
    return Loader().open(*File::in_memory(std::move(files)).find(name));
}

inline DocumentPtr open(const std::string& text, Files files = {}, std::string name = "") {
    return require(try_open(text, std::move(files), std::move(name)));
}

inline Image drawn(const Map& map) { return render_image(Scene(map, {.smoothing = false}), {.area = map.canvas}); }

/// The cells 1, 2, 0 above 3 (mirrored), 4, 0 as Tiled packs them, by the name of the compression.
inline constexpr std::array<std::pair<std::string_view, std::string_view>, 4> packed_cells{{
    {"", "AQAAAAIAAAAAAAAAAwAAgAQAAAAAAAAA"},
    {"zlib", "eJxjZGBgYGKAAGYGhgYWKBsABRwAiw=="},
    {"gzip", "H4sIAAAAAAAAC2NkYGBgYoAAZgaGBhYoGwDOBat9GAAAAA=="},
    {"zstd", "KLUv/SAYwQAAAQAAAAIAAAAAAAAAAwAAgAQAAAAAAAAA"},
}};

/// Those cells as a layer "ground" in every encoding of both syntaxes, with things that no reader knows.
inline std::vector<std::string> every_encoding() {
    const auto xml = [](std::string_view data) {
        return tmx(fmt::format(
            "<!-- keep -->\n <layer id='7' name=\"ground\" mine = 'x' width=\"3\" height=\"2\">\n  {}\n </layer>",
            data));
    };
    const auto json = [](std::string_view data) {
        return tmj(fmt::format(
            R"({{{}, "height":2, "mine":[1.50], "name":"ground", "opacity":1, "type":"tilelayer", "visible":true, "width":3}})",
            data));
    };
    std::vector<std::string> maps{
        xml("<data encoding=\"csv\">\n1,2,0,\n2147483651,4,0\n</data>"),
        xml("<data encoding=\"csv\">\r\n1, 2, 0, <!-- 12 -->\r\n\t2147483651, 4, 0</data>"),
        xml(R"(<data><tile gid="1"/><tile gid="2"/><tile/><tile gid="2147483651"/><tile gid="4"/><tile/></data>)"),
        json(R"("data":[1, 2, 0, 2147483651, 4, 0])")};
    for (const auto& [compression, text] : packed_cells) {
        maps.push_back(
            xml(fmt::format("<data encoding=\"base64\" compression=\"{}\">\n   {}\n  </data>", compression, text)));
        std::string escaped;
        for (const char c : text) escaped += c == '/' ? "\\/" : std::string(1, c);
        maps.push_back(
            json(fmt::format(R"("compression":"{}", "data":"{}", "encoding":"base64")", compression, escaped)));
    }
    return maps;
}

}  // namespace tw::tiled_test
