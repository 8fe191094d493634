# Stops with one line if a dependency is older than Relievo needs. An unknown version passes.
function(relievo_require_version name found minimum)
    if(found AND found VERSION_LESS minimum)
        message(FATAL_ERROR " Relievo needs ${name} ${minimum} or later, and this system has ${found}.")
    endif()
endfunction()

# Finds a library's CMake package, and checks its version. Old releases may describe themselves only to
# pkg-config, as `module`, so that is asked before the library is called missing.
macro(relievo_find package module minimum)
    find_package(${package} CONFIG QUIET)
    if(${package}_FOUND)
        relievo_require_version(${package} "${${package}_VERSION}" ${minimum})
    else()
        pkg_check_modules(described_${module} QUIET ${module})
        relievo_require_version(${package} "${described_${module}_VERSION}" ${minimum})
        find_package(${package} CONFIG REQUIRED)
    endif()
endmacro()
