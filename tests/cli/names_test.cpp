// Names inside a map or a zip are only ever text.
#include <tilewright/core/value.hpp>

#include <tilewright/codec/image_file.hpp>

#include "support/support.hpp"
#include "support/zip.hpp"

namespace tw::test::names {

namespace {

using testing::HasSubstr;
using testing::Not;

const std::string name = "../../../up\"/><a &\n\x1b[31m\xc2\x9b";

/// Puts the name in place of each `@`.
std::string named(std::string json) {
    for (std::size_t at = json.find('@'); at != std::string::npos; at = json.find('@'))
        json.replace(at, 1, to_json(name));
    return json;
}

std::string named_tileset() {
    return named(R"({"type": "tileset", "firstgid": 1, "name": @, "image": "tiles.png", "tilewidth": 2, "tileheight": 2,
        "wangsets": [{"name": @, "type": "corner", "colors": [{"name": @}],
                      "wangtiles": [{"tileid": 0, "wangid": [0, 1, 0, 1, 0, 1, 0, 1]}]}]})");
}

std::string named_map() {
    return named(R"({"type": "map", "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 2,
        "tileheight": 2, "properties": [{"name": @, "value": @}],
        "layers": [{"type": "tilelayer", "name": @, "data": [1]},
                   {"type": "objectgroup", "name": @, "objects": [{"id": 1, "name": @, "type": @}]},
                   {"type": "imagelayer", "name": @, "image": @}],
        "tilesets": [)" +
                 named_tileset() + "]}");
}

class Names : public testing::Test {
public:
    TempFolder folder;
    std::string sheet = encode_png(picture({"rg", "by"}));
    std::string zip = folder.write("in.zip", zipped({{"map.tmj", named_map()},
                                                     {"../../up.tmj", named_map()},
                                                     {"..\\..\\back.tmj", named_map()},
                                                     {"set.tsj", named_tileset()},
                                                     {"tiles.png", sheet}}));
    std::string map = zip + "/map.tmj";

    std::string out(const std::string& file) const { return folder.path("a/b/c/out/" + file); }

    std::vector<std::string> files_outside() const {
        const File root = require(File::open(folder.path()));
        std::vector<std::string> paths;
        for (const File& file : root.files_below())
            if (!file.path_from(root).starts_with("a/b/c/out/")) paths.push_back(file.path_from(root));
        return paths;
    }
};

TEST_F(Names, NeverLeadAWriteOutsideTheOutputFolder) {
    run_tilewright({"render", zip, "-o", out("pictures")});
    run_tilewright({"convert", map, out("map.tmx")});
    run_tilewright({"convert", map, out("digits.txt")});
    run_tilewright({"tileset", "convert", zip + "/set.tsj", "-o", out("set.tres")});
    for (const char* file : {"pictures/up.png", "pictures/back.png", "map.tmx", "digits.txt", "set.tres"})
        EXPECT_TRUE(File::open(out(file))) << file;
    EXPECT_THAT(files_outside(), testing::ElementsAre("in.zip"));
}

TEST_F(Names, AMapCannotSendANewTilesetToARuleFileOutsideItsMod) {
    std::string bytes = require(require(File::open(source_path("examples/cave/Maps/cave.bin"))).read());
    const std::string_view rules = "Graphics/ForegroundTiles.xml";
    bytes.replace(bytes.find(rules), 8, "././../.");
    folder.write("mod/Maps/cave.bin", bytes);
    folder.write("ForegroundTiles.xml", "<Data/>");

    const Outcome outcome = run_tilewright(
        {"tileset", "new", "x", "--color", "ff0000", "--into", folder.path("mod"), "--map", "Maps/cave.bin"});
    EXPECT_THAT(outcome.err, HasSubstr("[outside-mod]"));
    EXPECT_EQ(folder.read("ForegroundTiles.xml"), "<Data/>");
}

TEST_F(Names, StayTextInXmlAndGodotFiles) {
    run_tilewright({"convert", map, out("map.tmx")});
    // XML cannot hold an escape character at all.
    EXPECT_EQ(json_at(run_tilewright({"info", "--json", out("map.tmx")}).out, "/layers/0/name"),
              "../../../up\"/><a &\n\ufffd[31m\xc2\x9b");
    run_tilewright({"tileset", "convert", zip + "/set.tsj", "-o", out("set.tres")});
    EXPECT_THAT(folder.read("a/b/c/out/set.tres"),
                HasSubstr(R"(terrain_0/name = "../../../up\"/><a &\u000a\u001b[31m)"));
}

TEST_F(Names, StayTextOnATerminalAndInJson) {
    const std::string plain = folder.write("plain.tmx", R"(<map width="1" height="1" tilewidth="2" tileheight="2"/>)");
    for (const std::vector<std::string>& call : std::vector<std::vector<std::string>>{
             {"info", map}, {"dump", map}, {"check", map}, {"diff", plain, map}, {"info", "--json", map}}) {
        const Outcome outcome = run_tilewright(call);
        EXPECT_THAT(outcome.out + outcome.err, HasSubstr("[31m")) << call[0];
        EXPECT_THAT(outcome.out + outcome.err, AllOf(Not(HasSubstr("\x1b")), Not(HasSubstr("\xc2\x9b")))) << call[0];
    }
    EXPECT_EQ(json_at(run_tilewright({"info", "--json", map}).out, "/layers/0/name"), name);
}

}  // namespace

}  // namespace tw::test::names
