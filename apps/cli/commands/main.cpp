#include <array>
#include <string_view>

#include "commands.hpp"

namespace tw::cli {

namespace {

void add_tileset(Command& program) {
    Command tileset = program.subcommand("tileset", "Make, preview, convert and edit tilesets");
    add_tileset_workshop(tileset);
    add_tileset_editing(tileset);
}

using Declaration = std::pair<std::string_view, void (*)(Command&)>;
constexpr auto commands = std::to_array<Declaration>({
    {"render", add_render},   {"info", add_info},       {"check", add_check}, {"autotile", add_autotile},
    {"path", add_path},       {"passage", add_passage}, {"paint", add_paint}, {"object", add_object},
    {"room", add_room},       {"record", add_record},   {"rules", add_rules}, {"new", add_new},
    {"diff", add_diff},       {"merge", add_merge},     {"dump", add_dump},   {"git-setup", add_git_setup},
    {"convert", add_convert}, {"site", add_site},       {"play", add_play},   {"edit", add_edit},
    {"tileset", add_tileset},
});

/// Declaring every option takes a millisecond, so a call that names its command gets only that one.
void add_commands(Command& program, std::string_view first_word) {
    if (first_word == "--version") return;
    for (const auto& [name, add] : commands)
        if (name == first_word) return add(program);
    for (const auto& [name, add] : commands) add(program);
    add_manual(program);
}

}  // namespace

}  // namespace tw::cli

int main(int argc, char** argv) {
    using namespace tw::cli;
    return static_cast<int>(run(argc, argv, [&](Command& program) { add_commands(program, argc > 1 ? argv[1] : ""); }));
}
