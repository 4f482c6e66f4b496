/* Included before C and C++ solutions: the Visual Studio names that they commonly use. */
#ifdef _WIN32
/* MinGW declares these names itself, and must do so before they are macros. */
#include <stdio.h>
#include <string.h>
#endif
#define scanf_s scanf
#define fscanf_s fscanf
#define sscanf_s sscanf
#define printf_s printf
#define fprintf_s fprintf
#define fopen_s(file, path, mode) (!(*(file) = fopen(path, mode)))
#define freopen_s(file, path, mode, stream) (!(*(file) = freopen(path, mode, stream)))
#define memcpy_s(to, room, from, size) (!memcpy(to, from, size))
#define __int64 long long
#define _tmain main
#define _TCHAR char
typedef int errno_t;
