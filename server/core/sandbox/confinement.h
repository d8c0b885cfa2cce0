/* Confines the compiler and the operator with Landlock and seccomp. See docs/sandbox.md.
 *
 * The compiler reads the operator's sources, Tilescope's headers, and the system's headers and
 * libraries, which SYSTEM_PATHS in files.c lists. It writes in one scratch folder. It runs g++, its
 * helpers, addr2line and programs in the system's library folders, in at most 32 processes.
 *
 * The operator reads its own library, the system's libraries, and its own memory map and program
 * in /proc. It writes only to the descriptors that it was given, and starts nothing.
 *
 * Neither may have threads, sockets, io_uring or new shared memory. Neither may signal, trace or
 * limit another process or change its priority, or change a file's mode, owner, times or locks.
 * Each has limits on time, address space, output, file size and open files, although a sanitized
 * build sets no memory limit on operators. Neither gets the server's environment or open files, or
 * can leave its process group, which is killed at the end. Under root they lose every capability
 * but CAP_DAC_OVERRIDE, which does not lift Landlock's rules. Landlock's first version is enough.
 *
 * A NumPy reference has the operator's rules, and 4 GiB of address space. It may also read and list
 * Python's standard library, site-packages and dist-packages, NumPy's folder, and the libraries
 * that NumPy loads (for conda, the environment's lib folder). It gets the server's LD_LIBRARY_PATH,
 * and may execute only the interpreter. To learn these paths, the interpreter is first run once
 * outside the sandbox, with none of the user's code. */
#pragma once

#include <stdint.h>

#include "core/base/error.h"

typedef enum {
    /* Runs g++, its helper programs and addr2line, and reads the system's headers and libraries.
     * g++ needs PATH=/usr/bin:/bin to find ld, and a TMPDIR that is the scratch folder. */
    SANDBOX_COMPILER,
    /* One thread that loads libraries, maps memory, handles its own signals and timers, and uses
     * the descriptors that it already has. It cannot create files, pipes or shared memory. */
    SANDBOX_OPERATOR,
    /* The same, but it may also list the folders that it can read, as Python does to import. */
    SANDBOX_INTERPRETER,
} SandboxProfile;

typedef struct {
    SandboxProfile profile;
    /* Files and folders that it may read besides the system's. Ends with NULL, and may be NULL. */
    const char *const *readable;
    /* The one folder that it may write, or NULL. The compiler may create files there, but no
     * folders. An operator may only write to the files that are already there. */
    const char *scratch;
    /* Bytes for the scratch folder, and for any one file, passed descriptors included. With 0, a
     * file may grow as large as the memory limit. */
    uint64_t scratch_limit;
    int landlock_version; /* 0 for the kernel's newest. Tests ask for 1, the oldest. */
} Confinement;

/* Whether this kernel can confine a process. If it cannot, the error says why. */
bool sandbox_works(Error *error);

/* Whether confined code could read this file or folder, because it lies among the system's headers
 * and libraries. The path need not exist yet. A server must not run operators if that is true of
 * one of its private files. */
bool sandbox_exposes(const char *path);

/* Confines the calling process for good. It must have one thread, and should have been started by
 * process_run with no confinement, which sets the other limits. After a failure it must not load a
 * user's code. It should end with _exit, because LeakSanitizer cannot run in the sandbox. */
bool sandbox_enter(const Confinement *confinement, Error *error);
