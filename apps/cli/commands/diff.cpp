#include "commands.hpp"

namespace tw::cli {

void add_diff(Command& /*program*/) {}

}  // namespace tw::cli
