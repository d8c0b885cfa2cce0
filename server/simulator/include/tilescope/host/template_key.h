// Template tiling keys. Each declared argument takes the next bits of the key, from the lowest up.
#pragma once

#include <cstdint>

#define ASCENDC_TPL_1_BW 1
#define ASCENDC_TPL_2_BW 2
#define ASCENDC_TPL_4_BW 4
#define ASCENDC_TPL_8_BW 8
#define ASCENDC_TPL_UI_RANGE 0
#define ASCENDC_TPL_UI_LIST 1
#define ASCENDC_TPL_UI_MIX 2
#define ASCENDC_TPL_AIV_ONLY 0
#define ASCENDC_TPL_AIC_ONLY 1
#define ASCENDC_TPL_MIX_AIV_1_0 4
#define ASCENDC_TPL_MIX_AIC_1_0 5
#define ASCENDC_TPL_MIX_AIC_1_1 6
#define ASCENDC_TPL_MIX_AIC_1_2 7
#define ASCENDC_TPL_AICORE 8
#define ASCENDC_TPL_VECTORCORE 9
#define ASCENDC_TPL_MIX_AICORE 10
#define ASCENDC_TPL_MIX_VECTOR_CORE 11
#define ASCENDC_TPL_INPUT(index) (100000000 + (index))
#define ASCENDC_TPL_OUTPUT(index) (900000000 + (index))

constexpr uint64_t INVALID_TILING_KEY = UINT64_MAX;

#ifdef TS_KERNEL_BUILD

#define ASCENDC_TPL_ARGS_DECL(...)
#define ASCENDC_TPL_SEL(...)

#else

#include "tilescope/host/prelude.h"

namespace tilescope
{

struct KeyNumber {
    template <typename T> KeyNumber(T value) : value(static_cast<uint64_t>(value))
    {
    }
    uint64_t value;
};

using KeyNumbers = std::initializer_list<KeyNumber>;
using KeyArguments = std::initializer_list<TsTemplateValues>;

inline TsTemplateValues listed_values(const char *name, unsigned bits, bool is_type,
                                      KeyNumbers numbers)
{
    uint64_t *values = keep_array<uint64_t>(numbers.size()), *next = values;
    for (KeyNumber number : numbers) {
        *next++ = number.value;
    }
    return {name, 0, bits, false, is_type, values, numbers.size()};
}

// The numbers are a mode, then a count of ranges and their ends unless it is a list, then values.
inline TsTemplateValues unsigned_values(const char *name, unsigned bits, KeyNumbers numbers)
{
    std::vector<uint64_t> values;
    const KeyNumber *next = numbers.begin(), *end = numbers.end();
    uint64_t mode = next++->value;
    uint64_t ranges = mode == ASCENDC_TPL_UI_LIST || next == end ? 0 : next++->value;
    for (; ranges > 0 && end - next >= 2; ranges--, next += 2) {
        for (uint64_t value = next[0].value; value <= next[1].value; value++) {
            values.push_back(value);
        }
    }
    for (; mode != ASCENDC_TPL_UI_RANGE && next != end; next++) {
        values.push_back(next->value);
    }
    uint64_t *kept = keep_array<uint64_t>(values.size());
    std::copy(values.begin(), values.end(), kept);
    return {name, 0, bits, true, false, kept, values.size()};
}

// Several source files may include the same declarations. Those that come first are kept.
inline bool register_key_arguments(size_t selection, std::initializer_list<KeyArguments> lists)
{
    if (registered_template_values.find(
            [=](const TsTemplateValues &item) { return item.selection == selection; })) {
        return false;
    }
    for (KeyArguments list : lists) {
        for (const TsTemplateValues &argument : list) {
            if (argument.name != nullptr) {
                registered_template_values.add(argument).selection = selection;
            }
        }
        selection++;
    }
    return true;
}

inline uint64_t encode_key(KeyNumbers arguments)
{
    uint64_t key = 0;
    unsigned shift = 0;
    const KeyNumber *next = arguments.begin();
    for (auto *link = registered_template_values.first;
         link && link->item.selection == 0 && next != arguments.end(); link = link->next) {
        const TsTemplateValues &declared = link->item;
        uint64_t value = next++->value;
        if (declared.by_index) {
            value = std::find(declared.values, declared.values + declared.count, value) -
                    declared.values;
        }
        if ((declared.by_index && value == declared.count) || shift + declared.bits > 64) {
            return INVALID_TILING_KEY;
        }
        key |= value << shift;
        shift += declared.bits;
    }
    return key;
}

} // namespace tilescope

#define ASCENDC_TPL_DTYPE_DECL(name, ...) tilescope::listed_values(#name, 8, false, {__VA_ARGS__})
#define ASCENDC_TPL_DATATYPE_DECL(name, ...) tilescope::listed_values(#name, 8, true, {__VA_ARGS__})
#define ASCENDC_TPL_BOOL_DECL(name, ...) tilescope::listed_values(#name, 1, false, {__VA_ARGS__})
#define ASCENDC_TPL_UINT_DECL(name, bits, ...)                                                     \
    tilescope::unsigned_values(#name, bits, {__VA_ARGS__})
#define ASCENDC_TPL_FORMAT_DECL ASCENDC_TPL_DTYPE_DECL
#define ASCENDC_TPL_KERNEL_TYPE_DECL ASCENDC_TPL_DTYPE_DECL

#define ASCENDC_TPL_DTYPE_SEL ASCENDC_TPL_DTYPE_DECL
#define ASCENDC_TPL_DATATYPE_SEL ASCENDC_TPL_DTYPE_DECL
#define ASCENDC_TPL_FORMAT_SEL ASCENDC_TPL_DTYPE_DECL
#define ASCENDC_TPL_BOOL_SEL ASCENDC_TPL_DTYPE_DECL
#define ASCENDC_TPL_SHARED_KERNEL_TYPE_SEL ASCENDC_TPL_DTYPE_DECL
#define ASCENDC_TPL_UINT_SEL(name, ...) tilescope::unsigned_values(#name, 0, {__VA_ARGS__})
#define ASCENDC_TPL_TILING_STRUCT_SEL(...) TsTemplateValues()
#define ASCENDC_TPL_KERNEL_TYPE_SEL(...) TsTemplateValues()
#define ASCENDC_TPL_DETERMINISTIC_SEL(...) TsTemplateValues()

#define ASCENDC_TPL_ARGS_DECL(name, ...)                                                           \
    [[maybe_unused]] static bool TS_UNIQUE_NAME =                                                  \
        tilescope::register_key_arguments(0, {tilescope::KeyArguments{__VA_ARGS__}})
#define ASCENDC_TPL_ARGS_SEL(...)                                                                  \
    tilescope::KeyArguments                                                                        \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }
#define ASCENDC_TPL_SEL(...)                                                                       \
    [[maybe_unused]] static bool TS_UNIQUE_NAME =                                                  \
        tilescope::register_key_arguments(1, {__VA_ARGS__})

#define GET_TPL_TILING_KEY(...) tilescope::encode_key({__VA_ARGS__})
#define ASCENDC_TPL_SEL_PARAM(context, ...) (context)->SetTilingKey(GET_TPL_TILING_KEY(__VA_ARGS__))

#endif
