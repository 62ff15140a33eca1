#include "../format.hpp"

namespace tw {

Format ldtk_format() { return {}; }

}  // namespace tw
