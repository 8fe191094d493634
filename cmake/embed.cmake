# relievo_embed(TARGET FUNCTION NAME=PATH...)
#
# Compiles files into TARGET and defines `std::string_view relievo::FUNCTION(std::string_view name)`,
# which returns the bytes of the file called NAME. The assembler reads the files, so size costs no build time.
function(relievo_embed target function)
    set(blobs "")
    set(lookups "")
    set(paths "")
    set(enter ".pushsection .rodata")
    set(leave ".popsection")
    set(hidden "[[gnu::visibility(\"hidden\")]]")
    if(WIN32) # Its object format has none of these.
        set(enter ".section .rdata")
        set(leave ".text")
        set(hidden "")
    endif()
    foreach(entry IN LISTS ARGN)
        string(REGEX MATCH "^([^=]+)=(.+)$" matched "${entry}")
        set(name "${CMAKE_MATCH_1}")
        set(path "${CMAKE_MATCH_2}")
        string(MAKE_C_IDENTIFIER "relievo_${function}_${name}" symbol)
        string(APPEND blobs
            "asm(R\"(${enter}\n${symbol}: .incbin \"${path}\"\n${symbol}_end:\n${leave})\");\n"
            "extern \"C\" ${hidden} const char ${symbol}[], ${symbol}_end[];\n")
        string(APPEND lookups "    if (name == \"${name}\") return {${symbol}, ${symbol}_end};\n")
        list(APPEND paths "${path}")
    endforeach()

    set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cc) # Not .cpp, which is what the linters look at.
    file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <stdexcept>
#include <string>
#include <string_view>
@blobs@
namespace relievo {
std::string_view @function@(std::string_view name) {
@lookups@    throw std::logic_error("No embedded file " + std::string(name));
}
}
]])
    set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${paths}" SKIP_UNITY_BUILD_INCLUSION ON)
    target_sources(${target} PRIVATE ${source})
endfunction()
