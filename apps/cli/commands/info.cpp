#include "commands.hpp"

namespace tw::cli {

void add_info(Command& /*program*/) {}

}  // namespace tw::cli
