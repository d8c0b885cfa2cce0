target_sources(optiling PRIVATE op_host/short_sum.cpp op_host/short_sum_launch.cpp)
target_sources(opapi PRIVATE op_host/unused.cpp)
