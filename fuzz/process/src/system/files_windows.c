/* Linked into C and C++ solutions: whatever file they open is this run's input, or a scratch file.
   The wide functions are not replaced, and they take any folder's name. */
#include <stdlib.h>
#include <wchar.h>

static const wchar_t *path_for(const char *path, const char *mode) {
    static wchar_t scratch[4096];
    unsigned hash = 0;
    if (*mode == 'r') return _wgetenv(L"BANRYE_INPUT");
    while (*path) hash = hash * 131 + (unsigned char)*path++;
    _snwprintf(scratch, 4095, L"%ls\\%x", _wgetenv(L"BANRYE_OUTPUT"), hash);
    return scratch;
}

FILE *fopen(const char *path, const char *mode) {
    return _wfopen(path_for(path, mode), *mode == 'r' ? L"r" : L"a");
}

FILE *freopen(const char *path, const char *mode, FILE *stream) {
    return path && stream != stderr ? _wfreopen(path_for(path, mode), *mode == 'r' ? L"r" : L"a", stream) : stream;
}
