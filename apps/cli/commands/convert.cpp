#include "commands.hpp"

namespace tw::cli {

void add_convert(Command& /*program*/) {}

}  // namespace tw::cli
