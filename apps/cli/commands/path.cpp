#include "commands.hpp"

namespace tw::cli {

void add_path(Command& /*program*/) {}

}  // namespace tw::cli
