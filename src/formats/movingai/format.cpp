#include "../format.hpp"

namespace tw {

Format movingai_format() { return {}; }

}  // namespace tw
