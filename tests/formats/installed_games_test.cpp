// Stock art is taken from the games that are installed.
#include <tilewright/render/renderer.hpp>

#include "celeste_fixtures.hpp"
#include "rpgmaker_project.hpp"

#ifdef _WIN32
#include "support/windows/registry.hpp"
#endif

namespace tw::installed_games_test {

class InstalledGames : public testing::Test {
protected:
    /// The codes of what is missing when the map is drawn.
    static std::vector<std::string> missing_in(const Document& document) {
        const Scene scene(document.map());
        render_image(scene, {document.map().canvas});
        std::vector<std::string> codes;
        for (const Finding& finding : scene.problems()) codes.push_back(finding.code);
        return codes;
    }

    /// Gives Steam's folder, within `folder`.
    std::string install_steam() const {
#if defined(_WIN32)
        registry.set(R"(Software\Valve\Steam)", "SteamPath", folder.path("Steam"));
        return "Steam";
#elif defined(__APPLE__)
        return "Library/Application Support/Steam";
#else
        return ".steam/steam";
#endif
    }

    test::TempFolder folder;
    test::ScopedVariable finding{"TILEWRIGHT_FIND_GAMES", std::nullopt};
#ifdef _WIN32
    test::EmptyRegistry registry;
#else
    test::ScopedVariable home{"HOME", folder.path()};
#endif
};

TEST_F(InstalledGames, CelesteIsFoundInAnyOfSteamsLibraries) {
    using namespace celeste::fixtures;
    celeste::MapTree tree{"test"};
    add_room(tree, "hall", {0, 0, 2, 1}, "aa");
    Files mod = mod_with(tree);
    const std::string sheet = gameplay + "tilesets/sheet.png";
    folder.write("Игры/steamapps/common/Celeste/Content/" + sheet, mod.extract(sheet).mapped());
    const std::string steam = install_steam();
    EXPECT_THAT(missing_in(*open_in(mod)), testing::SizeIs(1));

    folder.write(
        steam + "/steamapps/libraryfolders.vdf",
        "\"libraryfolders\"\r\n{\r\n\t\"1\"\r\n\t{\r\n\t\t\"path\"\t\t\"" + folder.path("Игры") + "\"\r\n\t}\r\n}\r\n");
    EXPECT_THAT(missing_in(*open_in(mod)), testing::IsEmpty());

    const test::ScopedVariable hidden("TILEWRIGHT_FIND_GAMES", "no");
    EXPECT_THAT(missing_in(*open_in(mod)), testing::SizeIs(1));
}

#ifdef _WIN32

TEST_F(InstalledGames, TheRtpThatAGameNamesIsFoundInTheRegistry) {
    using rpg::Engine;
    for (const auto& [engine, runtime] :
         {std::pair{Engine::xp, "RGSS"}, {Engine::vx, "RGSS2"}, {Engine::vx_ace, "RGSS3"}}) {
        rpg::Sketch game(engine);
        game.at(0, {}) = engine == Engine::xp ? 384 : rpg::autotile(2, 0);
        game.has_art = true;
        for (const auto& [path, bytes] : game.files()) folder.write(runtime + ('/' + path), bytes);
        game.has_art = false;
        game.extra["Game.ini"] = "[Game]\r\nRTP=Stock\r\n";
        EXPECT_THAT(missing_in(*game.open()), testing::SizeIs(1)) << runtime;
        registry.set(fmt::format(R"(Software\Enterbrain\{}\RTP)", runtime), "Stock", folder.path(runtime));
        EXPECT_THAT(missing_in(*game.open()), testing::IsEmpty()) << runtime;
    }
}

#endif

}  // namespace tw::installed_games_test
