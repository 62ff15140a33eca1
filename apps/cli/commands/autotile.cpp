#include "commands.hpp"

namespace tw::cli {

void add_autotile(Command& /*program*/) {}

}  // namespace tw::cli
