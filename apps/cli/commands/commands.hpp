// One function for each file in this folder. It declares a command and says what runs it.
#pragma once

#include "../command.hpp"

namespace tw::cli {

void add_render(Command& program);
void add_info(Command& program);
void add_check(Command& program);
void add_autotile(Command& program);
void add_path(Command& program);
void add_passage(Command& program);
void add_paint(Command& program);
void add_object(Command& program);
void add_room(Command& program);
void add_record(Command& program);
void add_merge(Command& program);
void add_rules(Command& program);
void add_new(Command& program);
void add_diff(Command& program);
void add_dump(Command& program);
void add_git_setup(Command& program);
void add_convert(Command& program);
void add_site(Command& program);
void add_play(Command& program);
void add_edit(Command& program);
void add_manual(Command& program);

/// The subcommands of `tileset`.
void add_tileset_editing(Command& tileset);
void add_tileset_workshop(Command& tileset);

}  // namespace tw::cli
