/* Linked into C, C++ and Rust solutions: whatever file they open is this run's input, or a scratch file. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static int redirect(const char *path, int flags) {
    if (!strncmp(path, "/proc/", 6) || !strcmp(path, "/dev/null") || !strcmp(path, "/dev/urandom"))
        return openat(AT_FDCWD, path, flags & ~O_CREAT);
    if (flags & (O_WRONLY | O_CREAT)) {
        char scratch[4096];
        unsigned long long hash = 0;
        while (*path) hash = hash * 131 + (unsigned char)*path++;
        snprintf(scratch, sizeof scratch, "%s/%llx", getenv("BANRYE_OUTPUT"), hash);
        return openat(AT_FDCWD, scratch, O_WRONLY | O_APPEND | O_CREAT, 0600);
    }
    return openat(AT_FDCWD, getenv("BANRYE_INPUT"), O_RDONLY);
}

static int flags_of(const char *mode) { return *mode == 'r' ? O_RDONLY : O_WRONLY; }

/* Exported, so that the C++ library's file streams come here too. */
FILE *fopen(const char *path, const char *mode) {
    return fdopen(redirect(path, flags_of(mode)), *mode == 'r' ? "r" : "a");
}

FILE *freopen(const char *path, const char *mode, FILE *stream) {
    if (path && stream != stderr) {
        int file = redirect(path, flags_of(mode));
        fflush(stream);
        /* A solution may have a global named close. macOS has no dup3, and Linux on Arm no dup2. */
#ifdef SYS_dup3
        syscall(SYS_dup3, file, fileno(stream), 0);
#else
        syscall(SYS_dup2, file, fileno(stream));
#endif
        syscall(SYS_close, file);
    }
    return stream;
}

FILE *fopen64(const char *path, const char *mode) { return fopen(path, mode); }
FILE *freopen64(const char *path, const char *mode, FILE *stream) { return freopen(path, mode, stream); }

/* Hidden, so that the sanitizers still open real files to find line numbers.
   Weak, so that a solution may use the names. */
__attribute__((weak, visibility("hidden"))) int open(const char *path, int flags, ...) { return redirect(path, flags); }
__attribute__((weak, visibility("hidden"))) int open64(const char *path, int flags, ...) { return redirect(path, flags); }
