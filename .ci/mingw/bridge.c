/* A gcc.exe for Wine that hands over to `.ci/mingw/bridge`, a script on the Linux side. */
#include <windows.h>

typedef LONG(WINAPI *spawner)(char *const words[], int waits);

int wmain(int count, wchar_t **words) {
    char **line = calloc(count + 3, sizeof *line);
    line[0] = "/bin/bash";
    line[1] = getenv("MINGW_BRIDGE");
    for (int i = 0; i < count; i++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, words[i], -1, NULL, 0, NULL, NULL);
        WideCharToMultiByte(CP_UTF8, 0, words[i], -1, line[i + 2] = malloc(size), size, NULL, NULL);
    }
    return ((spawner)GetProcAddress(GetModuleHandleA("ntdll"), "__wine_unix_spawnvp"))(line, TRUE);
}
