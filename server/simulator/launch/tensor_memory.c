#include "simulator/launch/tensor_memory.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

bool tensor_memory_open(TensorMemory *memory, Error *error)
{
    *memory = (TensorMemory){.file = memfd_create("tensors", MFD_CLOEXEC | MFD_ALLOW_SEALING)};
    return (memory->file >= 0 && fcntl(memory->file, F_ADD_SEALS, F_SEAL_SHRINK) == 0) ||
           FAIL_NO_MEMORY(error);
}

void tensor_memory_close(TensorMemory *memory)
{
    for (size_t i = 0; i < memory->count; i++) {
        munmap(memory->parts[i].bytes, memory->parts[i].extent.size + REGION_SLACK);
    }
    if (memory->file >= 0) {
        close(memory->file);
    }
    *memory = (TensorMemory){.file = -1};
}

void *tensor_memory_add(TensorMemory *memory, uint64_t size, Extent *extent, Error *error)
{
    assert(memory->count < MAX_REGIONS);
    *extent = (Extent){.offset = memory->size, .size = size};
    uint64_t end = memory->size + round_up(size + REGION_SLACK, (uint64_t)sysconf(_SC_PAGESIZE));
    void *bytes = ftruncate(memory->file, (off_t)end) != 0
                      ? MAP_FAILED
                      : mmap(NULL, size + REGION_SLACK, PROT_READ | PROT_WRITE, MAP_SHARED,
                             memory->file, (off_t)extent->offset);
    if (bytes == MAP_FAILED) {
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    memory->size = end;
    memory->parts[memory->count].bytes = bytes;
    memory->parts[memory->count++].extent = *extent;
    return bytes;
}

bool tensor_memory_seal(TensorMemory *memory, Error *error)
{
    return fcntl(memory->file, F_ADD_SEALS, F_SEAL_GROW | F_SEAL_SEAL) == 0 ||
           FAIL_NO_MEMORY(error);
}
