/* Linked into C and C++ solutions: whatever file they open is this run's input or output.
   The wide functions are not replaced, and they take any folder's name. */
#include <stdlib.h>
#include <wchar.h>

static const wchar_t *path_for(const char *mode) {
    return _wgetenv(*mode == 'r' ? L"BANRYE_INPUT" : L"BANRYE_OUTPUT");
}

FILE *fopen(const char *path, const char *mode) {
    return _wfopen(path_for(mode), *mode == 'r' ? L"r" : L"a");
}

FILE *freopen(const char *path, const char *mode, FILE *stream) {
    return path && stream != stderr ? _wfreopen(path_for(mode), *mode == 'r' ? L"r" : L"a", stream) : stream;
}
