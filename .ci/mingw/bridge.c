/* A gcc.exe for Wine that hands over to `bridge`, a script on the Linux side. */
#include <stdio.h>
#include <windows.h>

typedef LONG(WINAPI *spawner)(char *const words[], int waits);
typedef LONG (*unwrapper)(HANDLE handle, unsigned access, int *descriptor, unsigned *options);

int wmain(int count, wchar_t **words) {
    HMODULE wine = GetModuleHandleA("ntdll");
    unwrapper unwrap = (unwrapper)GetProcAddress(wine, "wine_server_handle_to_fd");
    char output[16], **line = calloc(count + 4, sizeof *line);
    int descriptor = 1;
    unwrap(GetStdHandle(STD_OUTPUT_HANDLE), 0, &descriptor, NULL);
    sprintf(output, "%d", descriptor);
    line[0] = "/bin/bash";
    line[1] = getenv("MINGW_BRIDGE");
    line[2] = output;
    for (int i = 0; i < count; i++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, words[i], -1, NULL, 0, NULL, NULL);
        WideCharToMultiByte(CP_UTF8, 0, words[i], -1, line[i + 3] = malloc(size), size, NULL, NULL);
    }
    return ((spawner)GetProcAddress(wine, "__wine_unix_spawnvp"))(line, TRUE);
}
