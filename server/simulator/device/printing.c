/* printf and DumpTensor. A kernel's format is never passed to the C library. */
#include <stdio.h>

#include "simulator/device/core.h"
#include "simulator/include/tilescope/abi/system.h"

enum {
    NUMBER_SIZE = 512, /* the largest double, with the most digits after its point */
    MAX_PRECISION = 64,
};

static uint64_t room_left(const Device *device)
{
    const Text *printed = device_options(device)->printed;
    return printed && !printed->failed ? excess(MAX_PRINTED, printed->length) : 0;
}

static void put(const Device *device, const char *bytes, size_t length)
{
    uint64_t room = room_left(device);
    if (room > 0) {
        text_append(device_options(device)->printed, bytes, smaller(length, room));
    }
}

static void put_text(const Device *device, const char *text)
{
    put(device, text, strnlen(text, MAX_PRINTED));
}

/* The value's own type decides, so a wrong conversion cannot make us follow a wild pointer. */
static void put_argument(const Device *device, char conversion, int precision,
                         const TsPrintArgument *argument)
{
    char text[NUMBER_SIZE];
    uint64_t bits = (uint64_t)argument->integer;
    bits = argument->size < sizeof bits ? (uint32_t)bits : bits;
    if (argument->kind == TS_PRINT_TEXT) {
        put_text(device, argument->text ? argument->text : "(null)");
        return;
    }
    if (argument->kind == TS_PRINT_FLOAT) {
        snprintf(text, sizeof text, "%.*f", precision, argument->number);
    } else if (conversion == 'u') {
        snprintf(text, sizeof text, "%ju", bits);
    } else if (conversion == 'x') {
        snprintf(text, sizeof text, "%jx", bits);
    } else if (conversion == 'p') {
        snprintf(text, sizeof text, "0x%jx", bits);
    } else {
        snprintf(text, sizeof text, "%jd", argument->integer);
    }
    put_text(device, text);
}

static int precision_in(const char *start, const char *end)
{
    const char *point = memchr(start, '.', (size_t)(end - start));
    if (!point) {
        return 6;
    }
    uint64_t precision = 0;
    for (point++; *point >= '0' && *point <= '9'; point++) {
        precision = smaller(precision * 10 + (uint64_t)(*point - '0'), MAX_PRECISION);
    }
    return (int)precision;
}

/* Flags and widths are skipped. A conversion that is unknown or has no argument stays as text. */
void ts_print(TsDevice *device, const char *format, const TsPrintArgument *arguments,
              uint32_t count)
{
    uint32_t used = 0;
    while (*format && room_left(device) > 0) {
        size_t plain = strcspn(format, "%");
        put(device, format, plain);
        format += plain;
        if (*format == '\0') {
            break;
        }
        const char *end = format + 1 + strspn(format + 1, "0123456789.+-#hlzj");
        if (*end != '\0' && strchr("diuxpfFs", *end) && used < count) {
            put_argument(device, *end, precision_in(format, end), &arguments[used++]);
            format = end + 1;
        } else {
            put_text(device, "%");
            format += format[1] == '%' ? 2 : 1;
        }
    }
}

static void dump(Core *core, Access element, TsType type, uint32_t label, uint32_t count)
{
    if (type == TS_OTHER_TYPE) {
        core_not_modelled(core, "DumpTensor");
    }
    char text[NUMBER_SIZE];
    snprintf(text, sizeof text, "DumpTensor: desc=%u, data_type=%s, position=%s\n[", label,
             dtype_name((DType)type), element.space == SPACE_UB ? "UB" : "GM");
    put_text(core->device, text);
    for (uint32_t i = 0; i < count && room_left(core->device) > 0; i++) {
        Bits bits = 0;
        if (element.space == SPACE_GM) {
            gm_read(core, &element, &bits);
        } else if ((uint64_t)element.offset <= core->chip->ub - element.size) {
            memcpy(&bits, ub_bytes(core, &element), element.size);
        } else {
            break;
        }
        value_format(bits, (DType)type, text);
        put_text(core->device, i > 0 ? ", " : "");
        put_text(core->device, text);
        element.offset += (int64_t)element.size;
    }
    put_text(core->device, "]\n");
}

void ts_dump_local(const TsSite *site, const TsLocal *tensor, uint32_t label, uint32_t count)
{
    dump(core_enter(site), ub_access(tensor, 0, 1), tensor->type, label, count);
}

void ts_dump_global(const TsSite *site, const TsGlobal *tensor, uint32_t label, uint32_t count)
{
    Core *core = core_enter(site);
    dump(core, gm_access(core, tensor, 0, 1), tensor->type, label, count);
}
