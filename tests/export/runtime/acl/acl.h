// Stands in for the device's runtime, so that an export's test/run.cpp can be built and run.
// A test defines the operator itself, with print_call.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <vector>

enum aclDataType {
    ACL_FLOAT,
    ACL_FLOAT16,
    ACL_BF16,
    ACL_INT32,
    ACL_BOOL
};
enum {
    ACL_MEM_MALLOC_HUGE_FIRST,
    ACL_MEMCPY_HOST_TO_DEVICE,
    ACL_MEMCPY_DEVICE_TO_HOST,
    ACL_FORMAT_ND
};

using aclrtStream = void *;
using aclIntArray = std::vector<int64_t>;
struct aclOpExecutor;
struct aclTensor {
    aclDataType type;
    aclIntArray shape, strides;
    char *data;
};

inline constexpr auto succeed = [](auto...) { return 0; };
inline constexpr auto aclInit = succeed, aclFinalize = succeed, aclrtSetDevice = succeed,
                      aclrtResetDevice = succeed, aclrtCreateStream = succeed,
                      aclrtDestroyStream = succeed, aclrtSynchronizeStream = succeed,
                      aclrtFree = succeed;

inline size_t aclDataTypeSize(aclDataType type)
{
    return type == ACL_BOOL ? 1 : type == ACL_FLOAT16 || type == ACL_BF16 ? 2 : 4;
}

inline int aclrtMalloc(void **memory, size_t size, int)
{
    *memory = std::malloc(size);
    return size == 0;
}

inline int aclrtMemcpy(void *to, size_t room, const void *from, size_t size, int)
{
    std::memcpy(to, from, size);
    return size > room;
}

inline aclIntArray *aclCreateIntArray(const int64_t *values, size_t count)
{
    return new aclIntArray(values, values + count);
}

inline aclTensor *aclCreateTensor(const int64_t *shape, size_t rank, aclDataType type,
                                  const int64_t *strides, int64_t, int, const int64_t *, size_t,
                                  void *data)
{
    return new aclTensor{type, {shape, shape + rank}, {strides, strides + rank}, (char *)data};
}

inline void print(int64_t value)
{
    std::cout << value;
}

inline void print(const aclIntArray *values)
{
    std::cout << "[";
    for (size_t i = 0; i < values->size(); i++) {
        std::cout << (i ? "," : "") << values->at(i);
    }
    std::cout << "]";
}

inline void print(const aclTensor *tensor)
{
    std::cout << aclDataTypeSize(tensor->type) << "B";
    print(&tensor->shape);
    print(&tensor->strides);
}

template <typename... Arguments> int print_call(const Arguments &...arguments)
{
    ((print(arguments), std::cout << " "), ...);
    std::cout << "\n";
    return 0;
}
