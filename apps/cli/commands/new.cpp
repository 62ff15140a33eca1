#include "commands.hpp"

namespace tw::cli {

void add_new(Command& /*program*/) {}

}  // namespace tw::cli
