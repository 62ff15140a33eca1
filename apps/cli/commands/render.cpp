#include "commands.hpp"

namespace tw::cli {

void add_render(Command& /*program*/) {}

}  // namespace tw::cli
