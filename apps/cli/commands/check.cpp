#include "commands.hpp"

namespace tw::cli {

void add_check(Command& /*program*/) {}

}  // namespace tw::cli
