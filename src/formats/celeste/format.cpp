#include "../format.hpp"

namespace tw {

Format celeste_format() { return {}; }

}  // namespace tw
