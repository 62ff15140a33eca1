// A short job touches most of its memory only once, so page faults are a tenth of its time. The command therefore gets
// a heap that is made of huge pages, where the system has them, and that is not given back before the end.
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>

namespace {

// NOLINTBEGIN(concurrency-mt-unsafe): this runs before main
[[gnu::constructor]] void prepare_heap() {
    constexpr int huge_page = 2 << 20;
    constexpr int reserve = 128 << 20;
    mallopt(M_MMAP_THRESHOLD, 4 * huge_page);
    mallopt(M_TRIM_THRESHOLD, 2 * reserve);
    // Asking for what is left up to the next huge page makes the heap grow by the reserve. That stretch stays unused.
    char* const end = static_cast<char*>(sbrk(0));
    const std::size_t gap = huge_page - reinterpret_cast<std::uintptr_t>(end) % huge_page;
    mallopt(M_TOP_PAD, reserve);
    [[maybe_unused]] static void* const volatile unused = std::malloc(gap + mallinfo2().keepcost);
    mallopt(M_TOP_PAD, huge_page);
    madvise(end + gap, reserve, MADV_HUGEPAGE);
}
// NOLINTEND(concurrency-mt-unsafe)

}  // namespace
