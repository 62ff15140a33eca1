#include "commands.hpp"

namespace tw::cli {

void add_dump(Command& /*program*/) {}

}  // namespace tw::cli
