#include "platform/child_process.hpp"

#include "platform/file_system.hpp"
#include "platform/process.hpp"
#include "platform/windows/win32.hpp"

#include <array>
#include <cassert>

namespace relievo {
namespace {

/// As the C runtime splits it again: backslashes are doubled only before a quote.
std::wstring command_line(const std::vector<std::string>& arguments) {
    std::string line;
    for (const std::string& argument : arguments) {
        line += line.empty() ? "\"" : " \"";
        std::size_t backslashes = 0;
        for (const char c : argument) {
            line.append(c == '"' ? backslashes + 1 : 0, '\\') += c;
            backslashes = c == '\\' ? backslashes + 1 : 0;
        }
        line.append(backslashes, '\\') += '"';
    }
    return win32::wide(line);
}

/// Beside Relievo or on the PATH. Windows would also look in the working folder, which may hold anything.
std::wstring find_program(const std::string& name) {
    const std::wstring folders =
        program_file().parent_path().native() + L';' + environment_path("PATH").native();
    return win32::text_from([&](wchar_t* text, DWORD size) {
        return SearchPathW(folders.c_str(), win32::wide(name).c_str(), L".exe", size, text, nullptr);
    });
}

HANDLE inheritable(HANDLE handle) {
    SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return handle;
}

std::string start_of(std::FILE* file, std::size_t max_bytes) {
    std::string text(max_bytes, '\0');
    text.resize(read_at(file, 0, std::as_writable_bytes(std::span(text))));
    return text;
}

} // namespace

struct ChildProcess::Native {
    // Files, which unlike pipes never fill up.
    OpenFile output = create_unnamed_file(environment_path("TEMP"));
    OpenFile errors = create_unnamed_file(environment_path("TEMP"));
    win32::Handle job{CreateJobObjectW(nullptr, nullptr)}; ///< Ends the child, however this process ends.
    win32::Handle input;
    win32::Handle process;
};

std::string ChildProcess::name_for(const std::filesystem::path& file) {
    return absolute_path(file).string();
}

ChildProcess::ChildProcess(std::vector<std::string> arguments, const std::filesystem::path& /*file*/)
    : native_(std::make_unique<Native>()) {
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    if (!native_->output || !native_->errors || CreatePipe(&reading, &writing, nullptr, 1U << 20U) == FALSE) {
        return;
    }
    const win32::Handle childs_end(reading);
    native_->input.reset(writing);

    // Libraries open files that can be inherited, and the child would hold those open too.
    std::array handles{inheritable(reading), inheritable(win32::handle_of(native_->output.get())),
                       inheritable(win32::handle_of(native_->errors.get()))};
    SIZE_T bytes = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &bytes);
    std::vector<std::byte> attributes(bytes);
    STARTUPINFOEXW start{.StartupInfo = {.cb = sizeof(STARTUPINFOEXW),
                                         .dwFlags = STARTF_USESTDHANDLES,
                                         .hStdInput = handles[0],
                                         .hStdOutput = handles[1],
                                         .hStdError = handles[2]},
                         .lpAttributeList =
                             reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data())};
    InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &bytes);
    UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                              static_cast<void*>(handles.data()), sizeof(handles), nullptr, nullptr);
    if (PROCESS_INFORMATION child{};
        CreateProcessW(find_program(arguments.front()).c_str(), command_line(arguments).data(), nullptr,
                       nullptr, TRUE, CREATE_NO_WINDOW | EXTENDED_STARTUPINFO_PRESENT, nullptr, nullptr,
                       &start.StartupInfo, &child) != FALSE) {
        CloseHandle(child.hThread);
        native_->process.reset(child.hProcess);
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{
            .BasicLimitInformation = {.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE}};
        SetInformationJobObject(native_->job.get(), JobObjectExtendedLimitInformation, &limits,
                                sizeof(limits));
        AssignProcessToJobObject(native_->job.get(), child.hProcess);
    }
    DeleteProcThreadAttributeList(start.lpAttributeList);
}

ChildProcess::~ChildProcess() {
    if (started()) { // Its files can be removed only once it has gone.
        TerminateProcess(native_->process.get(), 1);
        WaitForSingleObject(native_->process.get(), INFINITE);
    }
}

bool ChildProcess::started() const {
    return native_->process != nullptr;
}

bool ChildProcess::write(std::string_view bytes) const {
    DWORD written = 0;
    return WriteFile(native_->input.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &written,
                     nullptr) != FALSE;
}

ChildProcess::Result ChildProcess::finish(const Progress& progress) {
    assert(started());
    native_->input.reset();
    while (WaitForSingleObject(native_->process.get(), 100) == WAIT_TIMEOUT) {
        progress.throw_if_cancelled();
    }
    DWORD status = 0;
    GetExitCodeProcess(native_->process.get(), &status);
    native_->process.reset();
    return {.exit_status = static_cast<int>(status),
            .output = start_of(native_->output.get(),
                               GetFileSize(win32::handle_of(native_->output.get()), nullptr)),
            .errors = start_of(native_->errors.get(), 4096)};
}

} // namespace relievo
