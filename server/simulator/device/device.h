/* The simulated chip: global memory, and cores that run a kernel's blocks on the calling thread.
 *
 * Create it, add its regions, launch once, and destroy it. It runs the user's code in the calling
 * process, so only the confined child and tests may use it. */
#pragma once

#include "core/base/text.h"
#include "core/chip/chip.h"
#include "simulator/contract/signature.h"
#include "simulator/device/event.h"

typedef struct TsDevice Device;

enum {
    MAX_REGIONS = MAX_PARAMETERS + 2,
    REGION_SLACK = 64, /* bytes past a region's end that exist, as they do after aclrtMalloc */
    MAX_PRINTED = 256 * 1024,
};

typedef enum {
    REGION_INPUT,
    REGION_OUTPUT,        /* the kernel must write all of it */
    REGION_FILLED_OUTPUT, /* it holds values before the launch, or need not be fully written */
    REGION_WORKSPACE,
    REGION_TILING,
} RegionRole;

/* One allocation in global memory. */
typedef struct {
    const char *name;
    RegionRole role;
    DType dtype;
    uint64_t size;            /* bytes */
    bool follows_system_part; /* it is the end of a workspace, so it has padding even if empty */
    bool shape_is_assumed;    /* it is an output that only got the shape of the first input */

    /* The device sets these. The kernel gets a second mapping of the same bytes, which is protected
     * until the kernel itself touches it. That is how raw pointers are noticed. */
    uint8_t *bytes, *kernel_address;
    volatile bool read_raw, written_raw;
} Region;

typedef struct {
    const Chip *chip;
    uint64_t block_dim;
    uint64_t first_block; /* The blocks before it are not run. */
    uint8_t garbage;      /* each byte of UB before it is written, and of GM outside the regions */
    /* No value is copied or computed, and no byte of a tensor is touched. The launch stops as soon
     * as the kernel needs a value. */
    bool addresses_only;
    uint64_t max_calls; /* into the device, after which the launch stops; 0 for no limit */
    EventListener listener;
    Text *printed; /* gets up to MAX_PRINTED bytes from printf and DumpTensor */
} DeviceOptions;

Device *device_create(const DeviceOptions *options, Error *error);
void device_destroy(Device *device);

/* Maps `size` + REGION_SLACK bytes of a file, from an offset that is a multiple of the page size.
 * Gives the device's own copy of the region, or NULL. */
const Region *device_add_region(Device *device, const Region *region, int file, uint64_t offset,
                                Error *error);

const DeviceOptions *device_options(const Device *device);
const Region *device_regions(const Device *device, size_t *count);

/* Runs every block. False if the launch was stopped: an EVENT_FAULT or a checker says why. */
bool device_launch(Device *device, TsKernelEntry *entry, void *const *arguments);

typedef struct {
    uint64_t finished_blocks;
    uint64_t calls;    /* into the device */
    bool out_of_calls; /* `max_calls` stopped it */
    /* The first call at which values from a tensor or from UB went into a variable of the kernel,
     * or chose an address. With `addresses_only`, the launch stopped there. Its file is NULL if
     * there is none. */
    TsSite steered_at;
    bool is_steered; /* as that, but also true where a raw pointer touched a tensor */
} LaunchSummary;

/* A launch that these two options stop has no fault. */
const LaunchSummary *device_summary(const Device *device);

/* The last three are for a signal handler that has interrupted the launch. */

/* If the address is in a region, notes the raw access, permits it, and returns true. With
 * `addresses_only`, a raw access to a tensor abandons the launch instead. */
bool device_permit_raw_access(Device *device, const void *address);

/* The running block, and its latest call into the device. */
uint64_t device_running_block(const Device *device, TsSite *latest_call);

/* Abandons the kernel, and makes device_launch return false. */
_Noreturn void device_abandon(Device *device);
