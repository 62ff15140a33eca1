#include "commands.hpp"

namespace tw::cli {

void add_edit(Command& /*program*/) {}

}  // namespace tw::cli
