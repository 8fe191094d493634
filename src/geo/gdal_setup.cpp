#include "geo/gdal_setup.hpp"

#include "core/path_syntax.hpp"
#include "core/strings.hpp"
#include "platform/process.hpp"

#include <cpl_http.h>
#include <gdal_priv.h>
#include <ogr_srs_api.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <mutex>
#include <string_view>

namespace relievo {
namespace {

/// Drivers that read only local files. docs/formats.md lists them.
constexpr std::string_view kDrivers =
    "AAIGrid,AIG,BAG,BMP,BT,DTED,EHdr,ENVI,ERS,GPKG,GS7BG,GSAG,GSBG,GTiff,GTX,GXF,HF2,HFA,ISIS3,JP2OpenJPEG,"
    "JPEG,Leveller,MEM,netCDF,PDS,PDS4,PNG,PNM,RRASTER,RST,SAGA,SRTMHGT,Terragen,USGSDEM,VRT,WEBP,ZMap,"
    "GIF,GRASSASCIIGrid,ILWIS,NWT_GRD,PCRaster,RMF,SIGDEM,XYZ,"
    "DXF,ESRI Shapefile,GeoJSON,GPX,KML,LIBKML";

constexpr auto kLocalFileSystems =
    std::to_array<std::string_view>({"/vsigzip/", "/vsimem/", "/vsisubfile/", "/vsitar/", "/vsizip/"});

void keep_local_drivers() {
    const auto kept = split(kDrivers, ",");
    GDALDriverManager& manager = *GetGDALDriverManager();
    for (int i = manager.GetDriverCount() - 1; i >= 0; --i) {
        GDALDriver* driver = manager.GetDriver(i);
        if (std::ranges::count(kept, driver->GetDescription()) == 0) {
            manager.DeregisterDriver(driver);
            GDALDestroyDriver(driver);
        }
    }
    // It writes pictures, but opened by name it would read from any address in memory.
    manager.GetDriverByName("MEM")->pfnOpen = nullptr;
}

void refuse_remote_files() {
    static const CPLStringList prefixes = [] {
        CPLStringList all(VSIGetFileSystemsPrefixes());
        all.AddString("/vsicurl?"); // Not in the list.
        return all;
    }();
    VSIFilesystemPluginCallbacksStruct* refusal = VSIAllocFilesystemPluginCallbacksStruct();
    refusal->open = [](void*, const char*, const char*) -> void* {
        errno = EACCES;
        return nullptr;
    };
    refusal->stat = [](void*, const char*, VSIStatBufL*, int) { return -1; };
    for (int i = 0; i < prefixes.size(); ++i) {
        if (std::ranges::count(kLocalFileSystems, prefixes[i]) == 0) {
            VSIInstallPluginHandler(prefixes[i], refusal); // Keeps the pointer to the prefix.
        }
    }
    VSIFreeFilesystemPluginCallbacksStruct(refusal);
}

void refuse_web_requests() {
    CPLHTTPSetFetchCallback(
        [](const char*, CSLConstList, GDALProgressFunc, void*, CPLHTTPFetchWriteFunc, void*, void*) {
            auto* result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
            result->nStatus = 1;
            result->pszErrBuf = CPLStrdup("the network is not used");
            return result;
        },
        nullptr);
    OSRSetPROJEnableNetwork(FALSE);
}

bool names_local_netcdf(const GDALOpenInfo& info) {
    std::string_view name = info.pszFilename;
    name.remove_prefix(STARTS_WITH_CI(info.pszFilename, "NETCDF:") ? name.find(':') + 1 : 0);
    name.remove_prefix(name.starts_with('"') ? 1 : 0);
    return is_rooted(name);
}

/// libnetcdf has a network client of its own, which it uses for a name that is a URL.
void refuse_netcdf_urls() {
    GDALDriver* driver = GetGDALDriverManager()->GetDriverByName("netCDF");
    if (driver == nullptr) {
        return;
    }
    // GDAL 3.6 opens without identifying. From 3.9, a plugin is identified first and has no pfnOpen.
    if (static const auto open = driver->pfnOpen; open != nullptr) {
        driver->pfnOpen = [](GDALOpenInfo* info) { return names_local_netcdf(*info) ? open(info) : nullptr; };
    }
    static const auto identify = driver->pfnIdentify;
    driver->pfnIdentify = [](GDALOpenInfo* info) -> int {
        return names_local_netcdf(*info) ? identify(info) : GDAL_IDENTIFY_FALSE;
    };
}

} // namespace

void start_gdal() {
    static std::once_flag started;
    std::call_once(started, [] {
        CPLSetErrorHandler(CPLQuietErrorHandler); // Failures surface as return values, and then as Errors.
        CPLSetConfigOption("GDAL_VRT_ENABLE_PYTHON", "NO");
        CPLSetConfigOption("GDAL_ERROR_ON_LIBJPEG_WARNING", "YES"); // Such as a missing end.
        CPLSetConfigOption("CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO"); // Nothing goes beside the user's file.
        CPLSetConfigOption("LIBKML_RESOLVE_STYLE", "YES");          // Through style maps too.
        CPLSetConfigOption("GDAL_MAX_RAW_BLOCK_CACHE_SIZE",
                           "67108864"); // Bytes of a COG that one read asks for.
        if (const std::filesystem::path data = bundled_data("proj"); !data.empty()) {
            // Other programs' installers point PROJ_LIB and GDAL_DATA at data of other versions.
            OSRSetPROJSearchPaths(CPLStringList().AddString(generic_text(data).c_str()).List());
            CPLSetConfigOption("GDAL_DATA", generic_text(bundled_data("gdal")).c_str());
            CPLSetConfigOption("GDAL_DRIVER_PATH", "disable");
        }
        GDALAllRegister();
        keep_local_drivers();
        refuse_remote_files();
        refuse_web_requests();
        refuse_netcdf_urls();
    });
}

void limit_gdal_cache(std::size_t bytes) {
    GDALSetCacheMax64(static_cast<GIntBig>(bytes));
}

} // namespace relievo
