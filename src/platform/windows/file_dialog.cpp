#include "platform/file_dialog.hpp"

#include "core/error.hpp"
#include "core/strings.hpp"
#include "platform/windows/win32.hpp"

#include <shobjidl.h>
#include <wrl/client.h>

#include <array>
#include <thread>

namespace relievo {
namespace {

using Microsoft::WRL::ComPtr;

void require(HRESULT result) {
    if (FAILED(result)) {
        throw Error(tr("The file dialog failed: {}", std::system_category().message(result)));
    }
}

/// The program's window, above which the dialog stays. Null if it has none.
HWND main_window() {
    HWND window = nullptr;
    for (DWORD process = 0; (window = FindWindowExW(nullptr, window, L"GLFW30", nullptr)) != nullptr;) {
        GetWindowThreadProcessId(window, &process);
        if (process == GetCurrentProcessId() && IsWindowVisible(window) != FALSE) {
            break;
        }
    }
    return window;
}

std::filesystem::path path_of(IShellItem& item) {
    wchar_t* text = nullptr;
    require(item.GetDisplayName(SIGDN_FILESYSPATH, &text));
    return std::unique_ptr<wchar_t, decltype(&CoTaskMemFree)>(text, CoTaskMemFree).get();
}

/// Windows' Common Item Dialog, on this thread.
class ItemDialog {
public:
    ItemDialog(const CLSID& kind, const std::string& title, FILEOPENDIALOGOPTIONS options,
               const std::filesystem::path& folder) {
        require(CoCreateInstance(kind, nullptr, CLSCTX_INPROC_SERVER, IID_PPV_ARGS(&dialog_)));
        dialog_->SetTitle(win32::wide(title).c_str());
        dialog_->SetOptions(options | FOS_FORCEFILESYSTEM | FOS_PATHMUSTEXIST | FOS_NOCHANGEDIR);
        if (ComPtr<IShellItem> start; SUCCEEDED(
                SHCreateItemFromParsingName(absolute_path(folder).c_str(), nullptr, IID_PPV_ARGS(&start)))) {
            dialog_->SetFolder(start.Get());
        }
    }

    IFileDialog* operator->() const { return dialog_.Get(); }

    /// None if the user cancels.
    [[nodiscard]] Paths ask(const Progress& progress) const {
        const std::jthread closer([&, thread = GetCurrentThreadId()](const std::stop_token& answered) {
            const auto close = [](HWND window, LPARAM) -> BOOL {
                return PostMessageW(window, WM_CLOSE, 0, 0);
            };
            for (; !answered.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(50))) {
                if (progress.cancelled()) {
                    EnumThreadWindows(thread, close, 0);
                }
            }
        });
        const HRESULT shown = dialog_->Show(main_window());
        progress.throw_if_cancelled();
        if (shown == HRESULT_FROM_WIN32(ERROR_CANCELLED)) {
            return {};
        }
        require(shown);
        return chosen();
    }

private:
    struct Apartment {
        Apartment() { require(CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE)); }
        ~Apartment() { CoUninitialize(); }
        Apartment(const Apartment&) = delete;
        Apartment& operator=(const Apartment&) = delete;
    };

    [[nodiscard]] Paths chosen() const {
        ComPtr<IFileOpenDialog> opening;
        ComPtr<IShellItem> item;
        if (FAILED(dialog_.As(&opening))) {
            require(dialog_->GetResult(&item));
            return {path_of(*item.Get())};
        }
        ComPtr<IShellItemArray> items;
        require(opening->GetResults(&items));
        Paths files;
        while (SUCCEEDED(items->GetItemAt(static_cast<DWORD>(files.size()), item.ReleaseAndGetAddressOf()))) {
            files.push_back(path_of(*item.Get()));
        }
        return files;
    }

    Apartment apartment_;
    ComPtr<IFileDialog> dialog_;
};

} // namespace

std::optional<Paths> choose_files(const std::string& title, const std::optional<FileFilter>& filter,
                                  const std::filesystem::path& folder, const Progress& progress) {
    const ItemDialog dialog(CLSID_FileOpenDialog, title,
                            filter ? FOS_ALLOWMULTISELECT | FOS_FILEMUSTEXIST : FOS_PICKFOLDERS, folder);
    if (filter) {
        const std::wstring name = win32::wide(filter->name);
        const std::wstring patterns = win32::wide("*." + replaced(filter->extensions, " ", ";*."));
        const std::wstring all = win32::wide(tr("All files"));
        const std::array<COMDLG_FILTERSPEC, 2> kinds{
            {{name.c_str(), patterns.c_str()}, {all.c_str(), L"*.*"}}};
        dialog->SetFileTypes(kinds.size(), kinds.data());
    }
    return dialog.ask(progress);
}

std::filesystem::path choose_file(const std::filesystem::path& suggestion, bool to_open,
                                  const Progress& progress) {
    const std::filesystem::path start = absolute_path(suggestion.empty() ? "." : suggestion);
    std::error_code unreachable;
    const bool is_folder = is_directory(start, unreachable);
    const ItemDialog dialog(
        to_open ? CLSID_FileOpenDialog : CLSID_FileSaveDialog, to_open ? tr("Find File") : tr("Save As"),
        to_open ? FOS_FILEMUSTEXIST : FOS_NOREADONLYRETURN, is_folder ? start : start.parent_path());
    if (!is_folder) {
        dialog->SetFileName(start.filename().c_str());
    }
    const Paths files = dialog.ask(progress);
    return files.empty() ? suggestion : files.front();
}

} // namespace relievo
