#include "../format.hpp"

namespace tw {

Format rpgmaker_format() { return {}; }

}  // namespace tw
