// Berkeley sockets, under the same names on Linux and Windows.
#pragma once

#ifdef _WIN32
#include <ws2tcpip.h>
#else
#include <arpa/inet.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>
#endif

#include <system_error>

namespace relievo::test {

#ifdef _WIN32
inline constexpr int MSG_NOSIGNAL = 0;

inline int new_socket() {
    WSADATA library{};
    WSAStartup(MAKEWORD(2, 2), &library);
    return WSASocketW(AF_INET, SOCK_STREAM, 0, nullptr, 0, WSA_FLAG_NO_HANDLE_INHERIT);
}

inline int accept_client(int listening) {
    return accept(listening, nullptr, nullptr);
}

inline void close_socket(int socket) {
    closesocket(socket);
}

inline bool is_ready(int socket, short events, int timeout_ms) {
    pollfd waiting{.fd = static_cast<SOCKET>(socket), .events = events};
    return WSAPoll(&waiting, 1, timeout_ms) > 0;
}
#else
inline int new_socket() {
    return socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
}

inline int accept_client(int listening) {
    return accept4(listening, nullptr, nullptr, SOCK_CLOEXEC);
}

inline void close_socket(int socket) {
    close(socket);
}

inline bool is_ready(int socket, short events, int timeout_ms) {
    pollfd waiting{.fd = socket, .events = events};
    return poll(&waiting, 1, timeout_ms) > 0;
}
#endif

/// On the loopback interface.
inline int bind_to_any_port(int listening) {
    sockaddr_in address{.sin_family = AF_INET};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t length = sizeof(address);
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (bind(listening, generic, length) != 0 || getsockname(listening, generic, &length) != 0) {
        throw std::system_error(errno, std::generic_category(), "bind");
    }
    return ntohs(address.sin_port);
}

} // namespace relievo::test
