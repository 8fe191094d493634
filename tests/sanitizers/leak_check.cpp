// Linked in with AddressSanitizer. It keeps what the libraries allocate once within reach, so that any leak
// that is reported is a real one.
#include <cpl_string.h>
#include <cpl_vsi_virtual.h>
#include <curl/curl.h>

#include <array>

/// Mesa's statics would go with its driver, before the leaks are counted.
extern "C" int dlclose(void* /*handle*/) noexcept {
    return 0;
}

// NOLINTBEGIN(*-reserved-identifier,readability-identifier-naming,cert-dcl*): the sanitizer names them.
/// Fontconfig keeps some pointers as offsets, which the leak check cannot follow.
extern "C" const char* __lsan_default_suppressions() {
    return "leak:libfontconfig.so";
}

extern "C" const char* __lsan_default_options() {
    return "print_suppressions=0";
}
// NOLINTEND(*-reserved-identifier,readability-identifier-naming,cert-dcl*)

namespace {

auto file_systems() noexcept {
    std::array<const VSIFilesystemHandler*, 64> handlers{};
    const CPLStringList prefixes(VSIGetFileSystemsPrefixes());
    for (int i = 0; i < prefixes.size(); ++i) {
        handlers.at(i) = VSIFileManager::GetHandler(prefixes[i]);
    }
    return handlers;
}

CURLcode start_curl() noexcept {
    return curl_global_init(CURL_GLOBAL_DEFAULT);
}

} // namespace

/// GDAL forgets the handlers that gdal_setup.cpp replaces.
extern const auto kFirstFileSystems = file_systems();

/// OpenSSL frees a thread's error state only if the thread ends before its own exit handler runs. Starting
/// it before the thread pool is made puts them in that order.
extern const CURLcode kCurlStarted = start_curl();
