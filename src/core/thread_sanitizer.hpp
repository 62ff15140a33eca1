// Defines TW_THREAD_SANITIZER in a build under ThreadSanitizer, which g++ and Clang announce in different ways.
#pragma once

#if defined(__SANITIZE_THREAD__)
#define TW_THREAD_SANITIZER
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define TW_THREAD_SANITIZER
#endif
#endif
