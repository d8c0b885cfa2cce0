#include "core/simd/sequence.h"

void sequence_join(Sequence *sequence, Isa isa, int output)
{
    StepList list;
    step_list_start(&list, sequence->steps, sequence->step_count, output);
    sequence->run_chain = simd_chain_runner(isa);
    sequence->chain_count = 0;
    int next = 0;
    while (sequence->run_chain && next < list.count && sequence->chain_count < SEQUENCE_CHAINS) {
        Chain *chain = &sequence->chains[sequence->chain_count];
        if (chain_build(chain, &list, next)) {
            sequence->chain_count++;
            next = chain->end;
        } else {
            next++;
        }
    }
}

static uint8_t *element_at(uint8_t *const *buffers, Access access, size_t index)
{
    return access.buffer == NO_BUFFER ? NULL
                                      : buffers[access.buffer] + index / 8 * view_bits(access.view);
}

/* On the elements from `first`, which is a multiple of 8, up to `end`. */
static void run_step(const BoundStep *step, uint8_t *const *buffers, size_t first, size_t end)
{
    StepAccesses accesses = step_accesses(step);
    VectorData data = {.dst = element_at(buffers, accesses.write, first),
                       .a = element_at(buffers, accesses.reads[0], first),
                       .b = element_at(buffers, accesses.reads[1], first),
                       .mask = element_at(buffers, accesses.reads[2], first),
                       .count = end - first};
    step->run(&step->spec, &data);
}

void sequence_step(const Sequence *sequence, int index, uint8_t *const *buffers, size_t count)
{
    run_step(&sequence->steps[index], buffers, 0, count);
}

void sequence_run(const Sequence *sequence, uint8_t *const *buffers, size_t count)
{
    int next = 0;
    for (int i = 0; i < sequence->chain_count; i++) {
        const Chain *chain = &sequence->chains[i];
        for (; next < chain->first; next++) {
            sequence_step(sequence, next, buffers, count);
        }
        size_t done = sequence->run_chain(chain, buffers, count);
        for (; done < count && next < chain->end; next++) {
            run_step(&sequence->steps[next], buffers, done, count);
        }
        next = chain->end;
    }
    for (; next < sequence->step_count; next++) {
        sequence_step(sequence, next, buffers, count);
    }
}
