#include "commands.hpp"

namespace tw::cli {

void add_tileset_editing(Command& /*program*/) {}

}  // namespace tw::cli
