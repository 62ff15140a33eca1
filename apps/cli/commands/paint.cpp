#include "commands.hpp"

namespace tw::cli {

void add_paint(Command& /*program*/) {}

}  // namespace tw::cli
