#include "zip.hpp"

#include <zip.h>

#include "support.hpp"

namespace tw::test {

std::string zipped(const std::map<std::string, std::string>& files) {
    const TempFolder folder;
    zip_t* archive = zip_open(folder.path("made.zip").c_str(), ZIP_CREATE, nullptr);
    for (const auto& [name, bytes] : files) {
        const zip_int64_t index = zip_file_add(
            archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), ZIP_FL_ENC_UTF_8);
        zip_set_file_compression(archive, index, ZIP_CM_STORE, 0);
    }
    zip_close(archive);
    return folder.read("made.zip");
}

}  // namespace tw::test
