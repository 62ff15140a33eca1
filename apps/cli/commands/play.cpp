#include "commands.hpp"

namespace tw::cli {

void add_play(Command& /*program*/) {}

}  // namespace tw::cli
