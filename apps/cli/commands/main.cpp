#include "commands.hpp"

namespace tw::cli {

namespace {

void add_commands(Command& program) {
    for (const auto add :
         {add_render, add_info, add_check, add_autotile, add_path, add_passage, add_paint, add_object, add_room,
          add_record, add_new, add_diff, add_merge, add_dump, add_convert, add_play, add_edit})
        add(program);
    Command tileset = program.subcommand("tileset", "Make, preview, convert and edit tilesets");
    add_tileset_workshop(tileset);
    add_tileset_editing(tileset);
    add_manual(program);
}

}  // namespace

}  // namespace tw::cli

int main(int argc, char** argv) { return static_cast<int>(tw::cli::run(argc, argv, tw::cli::add_commands)); }
