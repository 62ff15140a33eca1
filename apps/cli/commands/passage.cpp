#include "commands.hpp"

namespace tw::cli {

void add_passage(Command& /*program*/) {}

}  // namespace tw::cli
