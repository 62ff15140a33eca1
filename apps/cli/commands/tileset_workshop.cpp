#include "commands.hpp"

namespace tw::cli {

void add_tileset_workshop(Command& /*program*/) {}

}  // namespace tw::cli
